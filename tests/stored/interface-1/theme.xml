<theme version="1">
  <colour name="amber" value="#ffc040"/>
  <button radius="12"/>
  <style name="warning" colour="amber"/>
</theme>
