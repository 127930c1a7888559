<strings version="1" name="Русский">
  <string key="speed" text="км/ч"/>
  <string key="autopilot" text="Автопилот"/>
  <string key="hint" text="{key}  Клавиши"/>
  <string key="mouse" text="Мышь"/>
  <string key="help.drive" text="Газ, руль, тормоз и задний ход"/>
  <string key="help.handbrake" text="Ручник"/>
  <string key="help.look_back" text="Оглянуться"/>
  <string key="help.reset" text="Вернуться на дорогу"/>
  <string key="help.autopilot" text="Автопилот"/>
  <string key="help.camera" text="Камера: сзади, сверху, свободная"/>
  <string key="help.help" text="Скрыть подсказку"/>
  <string key="help.menu" text="Пауза и настройки"/>
  <string key="help.fly" text="Лететь"/>
  <string key="help.rise" text="Вниз, вверх"/>
  <string key="help.look" text="Обзор; можно и стрелками"/>
  <string key="help.faster" text="Быстрее; колесо задаёт скорость"/>
  <string key="action.help" text="Подсказка"/>
</strings>
