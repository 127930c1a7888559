<strings version="1" name="Русский">
  <string key="title" text="Гонка по городу"/>
  <string key="subtitle" text="Пройдите все ворота по порядку."/>
  <string key="start" text="Старт"/>
  <string key="length" text="Трасса"/>
  <string key="short" text="Короткая"/>
  <string key="medium" text="Средняя"/>
  <string key="long" text="Длинная"/>
  <string key="language" text="Язык"/>
  <string key="settings" text="Настройки"/>
  <string key="quit" text="Выход"/>
  <string key="keys" text="{drive} — ехать, {handbrake} — ручник, {horn} — гудок,&#10;{reset} — на дорогу, {give_up} — сдаться."/>
  <string key="waiting" text="Ждём остальных гонщиков"/>
  <string key="go" text="Марш!"/>
  <string key="place" text="Место"/>
  <string key="gates" text="Ворота"/>
  <string key="time" text="Время"/>
  <string key="ahead" text="{metres} м&#10;▼"/>
  <string key="left" text="◄ {metres} м"/>
  <string key="right" text="{metres} м ►"/>
  <string key="speed" text="км/ч"/>
  <string key="won" text="Победа!"/>
  <string key="finished" text="Финиш"/>
  <string key="out" text="Сход с трассы"/>
  <string key="again" text="Ещё заезд"/>
  <string key="back" text="Главное меню"/>
  <string key="action.horn" text="Гудок"/>
  <string key="action.give_up" text="Сдаться"/>
</strings>
