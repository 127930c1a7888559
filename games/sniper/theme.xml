<theme version="1">
  <colour name="accent" value="#e8c35a"/>
  <style name="tile" padding="16 8" gap="0" radius="12" background="panel"/>
  <style name="figure" font="bold" size="28"/>
  <style name="hair" anchor="centre" background="#0b0f0be0"/>
  <style name="readout" anchor="centre" font="monospaced" size="20" colour="accent" shadow="true"/>
</theme>
