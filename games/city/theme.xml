<theme version="1">
  <style name="key" width="100" size="15" font="bold" colour="accent"/>
  <style name="meaning" size="15"/>
</theme>
