<strings version="1" name="Русский">
  <string key="pause.title" text="Пауза"/>
  <string key="pause.resume" text="Продолжить"/>
  <string key="pause.quality" text="Качество"/>
  <string key="pause.quality.software" text="Программное"/>
  <string key="pause.quality.minimal" text="Низкое"/>
  <string key="pause.quality.medium" text="Среднее"/>
  <string key="pause.quality.ultra" text="Высшее"/>
  <string key="pause.frame_limit" text="Предел кадров"/>
  <string key="pause.no_limit" text="Нет"/>
  <string key="pause.language" text="Язык"/>
  <string key="pause.volume.master" text="Громкость"/>
  <string key="pause.volume.music" text="Музыка"/>
  <string key="pause.volume.ambience" text="Окружение"/>
  <string key="pause.volume.effects" text="Эффекты"/>
  <string key="pause.volume.vehicles" text="Транспорт"/>
  <string key="pause.volume.interface" text="Интерфейс"/>
  <string key="pause.sound" text="Звук"/>
  <string key="pause.controls" text="Управление"/>
  <string key="pause.quit" text="Выйти"/>
  <string key="pause.back" text="Назад"/>
  <string key="pause.defaults" text="По умолчанию"/>
  <string key="pause.keyboard" text="Клавиатура и мышь"/>
  <string key="pause.gamepad" text="Геймпад"/>
  <string key="pause.press_key" text="Нажмите клавишу…"/>
  <string key="pause.press_button" text="Нажмите кнопку…"/>
  <string key="action.throttle" text="Газ"/>
  <string key="action.brake" text="Тормоз и задний ход"/>
  <string key="action.left" text="Налево"/>
  <string key="action.right" text="Направо"/>
  <string key="action.handbrake" text="Ручной тормоз"/>
  <string key="action.reset" text="Вернуться на дорогу"/>
  <string key="action.look_back" text="Оглянуться"/>
  <string key="action.camera" text="Камера"/>
  <string key="action.autopilot" text="Автопилот"/>
  <string key="action.jump" text="Прыжок"/>
  <string key="action.sprint" text="Бег"/>
  <string key="action.walk" text="Шаг"/>
  <string key="action.enter" text="Сесть или выйти"/>
  <string key="action.aim" text="Прицелиться"/>
  <string key="action.fire" text="Огонь"/>
  <string key="action.menu" text="Меню"/>
  <string key="action.console" text="Консоль"/>
  <string key="console.greeting" text="Python: есть sim, game, player, car, client и main. Tab дополняет имя."/>
  <string key="notice.reloaded" text="Обновлено"/>
</strings>
