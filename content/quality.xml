<!-- The quality levels. A game's own quality.xml has the same form, and lies over this one.
     Distances are in metres, and memory in megabytes. -->
<quality version="1">
  <level name="software">
    <picture samples="1" anisotropy="1" lod_scale="0.6" shading="0" ambient_occlusion="false" bloom="false"/>
    <budget triangles="130000" fewest_pixels="147456" milliseconds="36"/>

    <shadows cascades="2" resolution="640" first_distance="20" last_distance="150" cast_by_terrain="false" soft="false"/>

    <lights most="256" distance="200"/>
    <decals most="128" distance="60"/>

    <water wave_distance="60" reflects_scene="false"/>
    <terrain pixel_error="2.5" detail_reach="7" memory="8"/>

    <trees distance="90" impostor_distance="4000"/>

    <foliage distance="0" density="0.25"/>
    <particles overdraw="6" shadow_distance="60"/>

    <occlusion baked="true" depth_pyramid="false"/>

    <streaming whole_distance="300" outline_distance="900" horizon="6000" mesh_memory="128" texture_memory="256" frame_upload="8"/>
  </level>

  <level name="minimal">
    <needs discrete="false" video_memory="0"/>
    <picture samples="4" anisotropy="4" lod_scale="0.8" shading="1" ambient_occlusion="false" bloom="true"/>
    <budget triangles="0" fewest_pixels="0" milliseconds="0"/>

    <shadows cascades="3" resolution="2048" first_distance="25" last_distance="400" cast_by_terrain="true" soft="true"/>

    <lights most="1024" distance="400"/>
    <decals most="512" distance="120"/>

    <water wave_distance="120" reflects_scene="false"/>
    <terrain pixel_error="2" detail_reach="8" memory="8"/>

    <trees distance="160" impostor_distance="6000"/>

    <foliage distance="40" density="0.5"/>
    <particles overdraw="20" shadow_distance="120"/>

    <occlusion baked="true" depth_pyramid="true"/>

    <streaming whole_distance="450" outline_distance="1500" horizon="6000" mesh_memory="128" texture_memory="256" frame_upload="2"/>
  </level>

  <level name="medium">
    <needs discrete="true" video_memory="3500"/>
    <picture samples="4" anisotropy="8" lod_scale="1.3" shading="2" ambient_occlusion="true" bloom="true"/>
    <budget triangles="0" fewest_pixels="0" milliseconds="0"/>

    <shadows cascades="4" resolution="2048" first_distance="20" last_distance="900" cast_by_terrain="true" soft="true"/>

    <lights most="4096" distance="800"/>
    <decals most="2048" distance="200"/>

    <water wave_distance="250" reflects_scene="true"/>
    <terrain pixel_error="1.5" detail_reach="14" memory="24"/>

    <trees distance="260" impostor_distance="10000"/>

    <foliage distance="70" density="1"/>
    <particles overdraw="50" shadow_distance="200"/>

    <occlusion baked="true" depth_pyramid="true"/>

    <streaming whole_distance="800" outline_distance="2500" horizon="10000" mesh_memory="320" texture_memory="1000" frame_upload="4"/>
  </level>

  <level name="ultra">
    <needs discrete="true" video_memory="11000"/>
    <picture samples="8" anisotropy="16" lod_scale="2.2" shading="3" ambient_occlusion="true" bloom="true"/>
    <budget triangles="0" fewest_pixels="0" milliseconds="0"/>

    <shadows cascades="4" resolution="4096" first_distance="30" last_distance="1600" cast_by_terrain="true" soft="true"/>

    <lights most="16384" distance="1400"/>
    <decals most="4096" distance="320"/>

    <water wave_distance="500" reflects_scene="true"/>
    <terrain pixel_error="1" detail_reach="22" memory="56"/>

    <trees distance="450" impostor_distance="16000"/>

    <foliage distance="120" density="1.6"/>
    <particles overdraw="120" shadow_distance="300"/>

    <occlusion baked="true" depth_pyramid="true"/>

    <streaming whole_distance="1400" outline_distance="4000" horizon="16000" mesh_memory="800" texture_memory="2000" frame_upload="8"/>
  </level>
</quality>
