<!-- The built-in foliage. A world's or a game's foliage.xml changes these layers by name. -->
<foliage version="1">
  <layer name="grass" on="meadow" density="22" leaves="8" height="0.16,0.46" spread="0.38"
         leaf="0.018" colour="84,122,52" tip="160,178,88" blend="0.6" patch_size="5" detail="0.14"/>
  <layer name="tall_grass" shape="crop" on="meadow" density="1.6" leaves="10" height="0.55,0.9"
         spread="0.25" leaf="0.012" colour="128,146,72" tip="196,184,128" blend="0.15" patches="0.3"
         patch_size="14" detail="0.25"/>
  <layer name="lawn" on="lawn yard" density="40" leaves="7" height="0.07,0.14" spread="0.16"
         leaf="0.013" colour="84,128,54" tip="136,170,76" blend="0.75" stiffness="2" patch_size="3"
         reach="0.45" detail="0.18"/>
  <layer name="wood_grass" on="forest" density="7" leaves="7" height="0.15,0.4" spread="0.3"
         leaf="0.02" colour="66,104,48" tip="120,150,70" blend="0.4" patches="0.65" patch_size="6"
         reach="0.7"/>
  <layer name="dune_grass" on="sand" density="0.9" leaves="18" height="0.3,0.7" spread="0.35"
         leaf="0.014" colour="132,146,92" tip="196,194,136" patches="0.3" patch_size="7"
         altitude="1.2,1900" detail="0.4"/>
  <layer name="weeds" on="dirt" density="0.8" leaves="10" height="0.1,0.3" spread="0.22"
         leaf="0.02" colour="98,120,62" tip="156,160,92" patches="0.4" patch_size="5" reach="0.6"
         detail="0.4"/>
  <layer name="wheat" shape="crop" on="field" density="13" leaves="12" height="0.7,0.9"
         spread="0.26" leaf="0.02" colour="176,156,84" tip="214,186,110" blend="0.75" stiffness="1.3"
         patch_size="9" detail="0.14"/>

  <layer name="daisies" shape="flowers" on="meadow" density="2.2" leaves="12" height="0.35,0.55"
         spread="0.3" leaf="0.06" colour="92,130,58" tip="240,238,226" patches="0.25" patch_size="9"
         detail="0.3"/>
  <layer name="buttercups" shape="flowers" on="meadow" density="2.6" leaves="12" height="0.3,0.5"
         spread="0.3" leaf="0.045" colour="92,130,58" tip="240,204,48" patches="0.22"
         patch_size="13" detail="0.3"/>
  <layer name="poppies" shape="flowers" on="meadow field" density="1.2" leaves="9" height="0.5,0.8"
         spread="0.3" leaf="0.085" colour="92,130,58" tip="214,48,34" blend="0.3" patches="0.12" patch_size="17"
         detail="0.4"/>
  <layer name="bluebells" shape="flowers" on="forest" density="3" leaves="12" height="0.2,0.35"
         spread="0.28" leaf="0.045" colour="70,112,54" tip="126,120,216" patches="0.15"
         patch_size="12" reach="0.7" detail="0.3"/>

  <layer name="ferns" shape="fern" on="forest" density="0.4" leaves="84" height="0.4,0.85"
         spread="0.95" leaf="0.17" colour="62,106,48" tip="124,160,68" stiffness="2.5" patches="0.45"
         patch_size="9" detail="0.4"/>
  <layer name="shrubs" shape="shrub" on="meadow forest" density="0.03" leaves="256" height="0.7,1.6"
         spread="1.2" leaf="0.14" colour="76,112,54" tip="134,160,72" stiffness="7" patches="0.22"
         patch_size="24" reach="2" detail="0.8" shadow="true"/>
  <layer name="garden_shrubs" shape="shrub" on="yard" density="0.03" leaves="256" height="0.6,1.3"
         spread="0.9" leaf="0.11" colour="56,100,52" tip="116,156,72" stiffness="9" patches="0.4"
         patch_size="11" reach="2" detail="0.8" shadow="true"/>
</foliage>
