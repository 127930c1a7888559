<!-- The look of widgets. A game's own theme.xml lies over this one. -->
<theme version="1">
  <colour name="text" value="#f3f5f9"/>
  <colour name="muted" value="#a3adbd"/>
  <colour name="accent" value="#ffb63b"/>
  <colour name="on_accent" value="#1c1503"/>
  <colour name="panel" value="#151a23f2"/>
  <colour name="control" value="#2a3240"/>
  <colour name="well" value="#0c0f15"/>
  <colour name="line" value="#ffffff1c"/>
  <colour name="veil" value="#06080c99"/>
  <colour name="good" value="#5ad68a"/>
  <colour name="bad" value="#ff6b63"/>
  <colour name="none" value="#00000000"/>

  <row gap="10" align="centre"/>
  <column gap="10" align="stretch"/>
  <scroll gap="10" align="stretch"/>
  <panel gap="10" align="stretch" padding="24" radius="16" background="panel" border="line" shadow="true"/>
  <image colour="#ffffff"/>
  <button align="centre" padding="20 11" radius="9" background="control"/>
  <toggle padding="16 11" radius="9" background="control"/>
  <slider padding="16 11" radius="9" background="control"/>
  <choice padding="16 11" radius="9" background="control" selected="0"/>
  <list padding="5" radius="9" background="well" border="line"/>
  <field padding="16 11" radius="9" background="well" border="line"/>
  <bar size="16"/>
  <dial size="44" font="bold" radius="1000" padding="12" background="panel" border="line" shadow="true"/>
  <minimap radius="1000"/>

  <style name="title" size="36" font="bold" margin="0 0 0 8"/>
  <style name="heading" size="24" font="bold"/>
  <style name="small" size="15" colour="muted"/>
  <style name="hud" font="bold" shadow="true"/>
  <style name="primary" font="bold" background="accent" colour="on_accent"/>
  <style name="veil" background="veil"/>
</theme>
