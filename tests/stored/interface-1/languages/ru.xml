<strings version="1" name="Русский">
  <string key="title" text="Гонка по воротам"/>
  <string key="driver" text="Ваше имя"/>
  <string key="laps" text="Круги"/>
  <string key="level" text="Соперники"/>
  <string key="easy" text="Слабые"/>
  <string key="hard" text="Сильные"/>
  <string key="traffic" text="Движение"/>
  <string key="note" text="Проезжайте ворота по порядку. У последних часы остановятся."/>
  <string key="quit" text="Выйти"/>
  <string key="start" text="Старт"/>
  <string key="lap" text="Круг {lap} из {laps}"/>
  <string key="left" one="{count} круг" few="{count} круга" many="{count} кругов" other="{count} круга"/>
</strings>
