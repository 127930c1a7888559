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
  <string key="pause.online" text="Меню"/>
  <string key="online.title" text="Сетевая игра"/>
  <string key="online.name" text="Ваше имя"/>
  <string key="online.port" text="Порт UDP"/>
  <string key="online.host" text="Создать игру"/>
  <string key="online.address" text="Адрес"/>
  <string key="online.join" text="Присоединиться"/>
  <string key="online.trust" text="Доверять и присоединиться"/>
  <string key="online.changed" text="У сервера другой сертификат, чем раньше. Возможно, это подмена: сначала спросите владельца."/>
  <string key="online.bad_port" text="Порт — это число до 65535."/>
  <string key="online.starting" text="Сервер запускается…"/>
  <string key="online.connecting" text="Подключение…"/>
  <string key="online.hosting" text="Адрес для других игроков: {address}"/>
  <string key="online.players" text="Игроков: {count}. Пинг: {ping} мс."/>
  <string key="online.leave" text="Покинуть игру"/>
  <string key="online.stop" text="Остановить сервер"/>
  <string key="online.ended" text="Соединение прервано: {reason}"/>
  <string key="online.chat_help" text="T: чат"/>
  <string key="replay.play" text="Играть"/>
  <string key="replay.pause" text="Пауза"/>
  <string key="replay.help" text="Пробел: пауза    J, L: назад, вперёд    Z, X: скорость    N: другой игрок    C: камера"/>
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
