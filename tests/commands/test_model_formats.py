"""The less common parts of each model format, judged by what `sprawl view` draws."""

import base64
import json
import struct

import pytest
from model_files import HEIGHT, RED_TGA, buffer, corners, gltf, points_up, shoot, write

SECOND = 46_186_158_000  # In FBX's units of time.

# In both files a red triangle is 1 m high. Its first morph target widens it, and is not animated.
# The clip "grow" takes the second, which makes it 2 m high, from 0 to 1 in two seconds.
FBX = f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{
 FBXVersion: 7400
}}
GlobalSettings: {{
 Properties70: {{
  P: "UnitScaleFactor", "double", "Number", "",100
 }}
}}
Objects: {{
 Model: 1, "Model::arrow", "Mesh" {{
 }}
 Geometry: 2, "Geometry::arrow", "Mesh" {{
  Vertices: *9 {{ a: -0.3,0,0,0.3,0,0,0,1,0 }}
  PolygonVertexIndex: *3 {{ a: 0,1,-3 }}
  LayerElementUV: 0 {{
   MappingInformationType: "ByPolygonVertex"
   ReferenceInformationType: "Direct"
   UV: *6 {{ a: 0,0,1,0,0,1 }}
  }}
  LayerElementMaterial: 0 {{
   MappingInformationType: "AllSame"
   ReferenceInformationType: "IndexToDirect"
   Materials: *1 {{ a: 0 }}
  }}
  Layer: 0 {{
   LayerElement: {{
    Type: "LayerElementUV"
    TypedIndex: 0
   }}
   LayerElement: {{
    Type: "LayerElementMaterial"
    TypedIndex: 0
   }}
  }}
 }}
 Material: 3, "Material::paint", "" {{
  ShadingModel: "phong"
 }}
 Texture: 4, "Texture::red", "" {{
  RelativeFilename: "..\\art\\red.tga"
 }}
 Video: 5, "Video::red", "Clip" {{
  RelativeFilename: "..\\art\\red.tga"
  Content: ,
   "{base64.b64encode(RED_TGA).decode()}"
 }}
 Deformer: 6, "Deformer::shapes", "BlendShape" {{
 }}
 Deformer: 7, "SubDeformer::wide", "BlendShapeChannel" {{
 }}
 Deformer: 8, "SubDeformer::tall", "BlendShapeChannel" {{
 }}
 Geometry: 9, "Geometry::wide", "Shape" {{
  Indexes: *1 {{ a: 1 }}
  Vertices: *3 {{ a: 0.2,0,0 }}
 }}
 Geometry: 10, "Geometry::tall", "Shape" {{
  Indexes: *1 {{ a: 2 }}
  Vertices: *3 {{ a: 0,1,0 }}
 }}
 AnimationStack: 11, "AnimStack::grow", "" {{
 }}
 AnimationLayer: 12, "AnimLayer::base", "" {{
 }}
 AnimationCurveNode: 13, "AnimCurveNode::DeformPercent", "" {{
 }}
 AnimationCurve: 14, "AnimCurve::", "" {{
  KeyTime: *2 {{ a: 0,{2 * SECOND} }}
  KeyValueFloat: *2 {{ a: 0,100 }}
 }}
}}
Connections: {{
 C: "OO",1,0
 C: "OO",2,1
 C: "OO",3,1
 C: "OP",4,3, "DiffuseColor"
 C: "OO",5,4
 C: "OO",6,2
 C: "OO",7,6
 C: "OO",8,6
 C: "OO",9,7
 C: "OO",10,8
 C: "OO",12,11
 C: "OO",13,12
 C: "OP",13,8, "DeformPercent"
 C: "OP",14,13, "d|DeformPercent"
}}
"""


def source(name, values, kind="float", parts="X"):
    parameters = "".join(f'<param name="{part}" type="{kind}"/>' for part in parts)
    count = len(values.split())
    return f"""<source id="{name}">
      <{kind}_array id="{name}-list" count="{count}">{values}</{kind}_array>
      <technique_common>
        <accessor source="#{name}-list" count="{count // len(parts)}" stride="{len(parts)}">
          {parameters}</accessor></technique_common></source>"""


def geometry(name, points):
    return f"""<geometry id="{name}" name="{name}"><mesh>
      {source(name + "-points", points, parts="XYZ")}
      <vertices id="{name}-corners"><input semantic="POSITION" source="#{name}-points"/></vertices>
      <triangles count="1" material="paint">
        <input semantic="VERTEX" source="#{name}-corners" offset="0"/><p>0 1 2</p></triangles>
      </mesh></geometry>"""


def collada(target="weights(1)", keys="0 1", method="NORMALIZED"):
    tall = "0 0 0 0 0 0 0 1 0" if method == "RELATIVE" else "-0.3 0 0 0.3 0 0 0 2 0"
    return f"""<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
    <library_effects><effect id="red"><profile_COMMON><technique sid="a">
      <lambert><diffuse><color>1 0 0 1</color></diffuse></lambert>
    </technique></profile_COMMON></effect></library_effects>
    <library_materials><material id="paint"><instance_effect url="#red"/></material>
    </library_materials>
    <library_geometries>{geometry("base", "-0.3 0 0 0.3 0 0 0 1 0")}
      {geometry("wide", "-0.3 0 0 0.5 0 0 0 1 0")}{geometry("tall", tall)}
    </library_geometries>
    <library_controllers><controller id="shapes"><morph source="#base" method="{method}">
      {source("targets", "wide tall", "IDREF")}{source("weights", "0 0")}
      <targets><input semantic="MORPH_TARGET" source="#targets"/>
        <input semantic="MORPH_WEIGHT" source="#weights"/></targets>
    </morph></controller></library_controllers>
    <library_animations><animation id="rise">{source("times", "0 2")}{source("keys", keys)}
      <sampler id="curve"><input semantic="INPUT" source="#times"/>
        <input semantic="OUTPUT" source="#keys"/></sampler>
      <channel source="#curve" target="{target}"/></animation></library_animations>
    <library_animation_clips><animation_clip name="grow"><instance_animation url="#rise"/>
      </animation_clip></library_animation_clips>
    <library_visual_scenes><visual_scene id="all"><node id="arrow">
      <instance_controller url="#shapes"><bind_material><technique_common>
        <instance_material symbol="paint" target="#paint"/>
      </technique_common></bind_material></instance_controller>
    </node></visual_scene></library_visual_scenes>
    <scene><instance_visual_scene url="#all"/></scene></COLLADA>"""


def skinned(text):
    """Puts a skin of one joint over the morph, as Blender does for a character."""
    identity = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1"
    joint = '<input semantic="JOINT" source="#joints" offset="0"/>'
    skin = f"""<controller id="skin"><skin source="#shapes">
      {source("joints", "bone", "Name")}{source("shares", "1")}
      <source id="binds"><float_array id="rows" count="16">{identity}</float_array>
        <technique_common><accessor source="#rows" count="1" stride="16">
          <param name="TRANSFORM" type="float4x4"/></accessor></technique_common></source>
      <joints>{joint}<input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
      <vertex_weights count="3">{joint}<input semantic="WEIGHT" source="#shares" offset="1"/>
        <vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights></skin></controller>"""
    return (
        text.replace("</library_controllers>", skin + "</library_controllers>")
        .replace('url="#shapes"', 'url="#skin"')
        .replace('<node id="arrow">', '<node id="bone" sid="bone" type="JOINT"/><node id="arrow">')
    )


MORPHS = {
    "embedded-texture.fbx": FBX,
    "one-weight.dae": collada(),
    "by-node-under-a-skin.dae": skinned(collada("arrow/morph-weights(1)")),
    "all-weights-relative.dae": collada("weights-list", "0 0 0 1", "RELATIVE"),
}


@pytest.mark.parametrize("name", MORPHS)
def test_a_morph_clip_plays(sprawl, tmp_path, name):
    rows = shoot(sprawl, write(tmp_path / name, MORPHS[name]), "--clip", "grow", "--time", 1)
    assert len(rows) == pytest.approx(0.75 * HEIGHT / 1.08, abs=4)  # The view holds 2 m.


def test_a_texture_embedded_in_fbx_needs_no_file(sprawl, tmp_path):
    info = sprawl("info", write(tmp_path / "a.fbx", FBX))
    assert (info["textures"], info["warnings"]) == (1, [])


def packed(document, hexadecimal, count, stride, accessor, **how):
    """Adds what meshoptimizer 1.0's encoders made, and returns the accessor's number."""
    data = bytes.fromhex(hexadecimal)
    how = {"mode": "ATTRIBUTES", "count": count, "byteStride": stride} | how
    how |= {"buffer": len(document["buffers"]), "byteLength": len(data)}
    view = {"buffer": 0, "byteLength": count * stride, "byteStride": stride}
    document["buffers"].append(buffer(data))
    document["accessors"].append(
        {"bufferView": len(document["bufferViews"]), "count": count} | accessor
    )
    document["bufferViews"].append(view | {"extensions": {"KHR_meshopt_compression": how}})
    return len(document["accessors"]) - 1


@pytest.mark.parametrize(
    ("mode", "indices"),
    [
        ("TRIANGLES", "e1ffff020202007687566778a9866589689801690000"),
        ("INDICES", "d104040400000000"),
    ],
)
def test_every_mode_and_filter_of_meshopt_is_unpacked(sprawl, tmp_path, mode, indices):
    """The last three of four red vertices make a triangle, which a clip turns over."""
    points = (
        "a1ffefef00ff0000000f1007000102000005000100ff0000000700080007000400ff0000000700000007"
        "0000000000000000000000800400f9800400f9800400f9000000"
    )
    normals = "a1aa0000000000000000000000000000000000000000007f0000"
    colours = "a1aa00000000000000000000000000000000000000407fc1ff00"
    turns = "a1aaba00010000000000000000000000000000000000000000ff070000"
    file = json.loads(gltf(accessor={"type": "SCALAR", "count": 2, "byteOffset": 8}))

    def add(text, count, stride, kind, component, **how):
        accessor = {"type": kind, "componentType": component, "normalized": component < 5123}
        return packed(file, text, count, stride, accessor, **how)

    file["meshes"][0]["primitives"][0] = {
        "attributes": {
            "POSITION": add(points, 4, 12, "VEC3", 5126, filter="EXPONENTIAL"),
            "NORMAL": add(normals, 4, 4, "VEC3", 5120, filter="OCTAHEDRAL"),
            "COLOR_0": add(colours, 4, 4, "VEC4", 5121, filter="COLOR"),
        },
        "indices": add(indices, 3, 2, "SCALAR", 5123, mode=mode),
    }
    sampler = {"input": 0, "output": add(turns, 2, 8, "VEC4", 5122, filter="QUATERNION")}
    channel = {"sampler": 0, "target": {"node": 0, "path": "rotation"}}
    file["animations"] = [{"samplers": [sampler], "channels": [channel]}]
    model = write(tmp_path / "a.gltf", json.dumps(file))
    assert corners(sprawl("info", model)) == [-1, 0, 0, 1, 2, 0]
    assert points_up(shoot(sprawl, model, "--time", 1)[::-1])
    write(model, json.dumps(file).replace("EXPONENTIAL", "QUATERNION"))
    assert "cannot apply" in sprawl.run("info", model, status=1).stderr


def with_attributes(material, **attributes):
    """One triangle, with more attributes, each a list of floats."""
    document = json.loads(gltf(materials=[material], textures=[{"source": 0}]))
    document["images"] = [{"uri": buffer(RED_TGA)["uri"]}]
    primitive = document["meshes"][0]["primitives"][0]
    primitive["material"] = 0
    for number, (name, values) in enumerate(attributes.items(), 1):
        document["buffers"].append(buffer(struct.pack(f"<{len(values)}f", *values)))
        document["bufferViews"].append({"buffer": number, "byteLength": 4 * len(values)})
        shape = {"bufferView": number, "type": f"VEC{len(values) // 3}"}
        document["accessors"].append(document["accessors"][0] | shape)
        primitive["attributes"][name] = number
    return json.dumps(document)


def test_vertex_colours_without_alpha_are_opaque(sprawl, tmp_path):
    material = {"alphaMode": "MASK", "pbrMetallicRoughness": {"metallicFactor": 0}}
    assert shoot(
        sprawl, write(tmp_path / "a.gltf", with_attributes(material, COLOR_0=[1, 0, 0] * 3))
    )


@pytest.mark.parametrize(
    ("use", "second", "kept"),
    [
        ({"texCoord": 1}, [0] * 6, True),
        ({"texCoord": 1}, [1] * 6, False),
        ({"extensions": {"KHR_texture_transform": {"texCoord": 1}}}, [1] * 6, False),
    ],
)
def test_a_second_set_of_coordinates_is_read_only_if_it_is_alike(
    sprawl, tmp_path, use, second, kept
):
    material = {
        "name": "brick",
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
        "occlusionTexture": {"index": 0} | use,
    }
    text = with_attributes(material, TEXCOORD_0=[0] * 6, TEXCOORD_1=second)
    info = sprawl("info", write(tmp_path / "a.gltf", text))
    assert info["textures"] == 1 + kept
    assert ("the occlusion map of the material 'brick'" in str(info["warnings"])) != kept


def test_instances_become_nodes(sprawl, tmp_path):
    instances = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}
    text = gltf(nodes=[{"mesh": 0, "translation": [0, 0, 5], "extensions": instances}])
    info = sprawl("info", write(tmp_path / "a.gltf", text))
    assert (info["triangles"], corners(info)) == (3, [0, 0, 5, 2, 4, 5])
