<theme version="1">
  <colour name="accent" value="#ffa21e"/>
  <style name="rival" padding="14 9" radius="9" background="well"/>
  <style name="own" padding="14 9" radius="9" background="well" border="accent"/>
  <style name="signpost" margin="20" padding="16 8" radius="12" background="accent" colour="on_accent" font="bold" size="26"/>
  <style name="tile" padding="16 8" gap="0"/>
  <style name="figure" font="bold" size="32"/>
</theme>
