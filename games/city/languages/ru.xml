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
  <string key="action.new_car" text="Вызвать машину, на сервере"/>
  <string key="prompt" text="{key}  Сесть"/>
  <string key="help.move" text="Бежать; мышь поворачивает"/>
  <string key="help.enter" text="Сесть или выйти"/>
  <string key="help.horn" text="Гудок"/>
  <string key="help.sprint" text="Ускориться"/>
  <string key="help.jump" text="Прыгнуть"/>
  <string key="help.next_weapon" text="Следующее оружие"/>
  <string key="help.aim" text="Прицелиться"/>
  <string key="help.fire" text="Выстрелить или бросить"/>
  <string key="help.detonate" text="Подорвать заряды"/>
  <string key="action.next_weapon" text="Следующее оружие"/>
  <string key="action.last_weapon" text="Предыдущее оружие"/>
  <string key="action.detonate" text="Подорвать заряды"/>
  <string key="action.horn" text="Гудок"/>
  <string key="arm.unarmed" text="Без оружия"/>
  <string key="arm.pistol" text="Пистолет"/>
  <string key="arm.rifle" text="Автомат"/>
  <string key="arm.grenade" text="Граната"/>
  <string key="arm.launcher" text="Гранатомёт"/>
  <string key="arm.molotov" text="Зажигательная смесь"/>
  <string key="arm.tear_gas" text="Слезоточивый газ"/>
  <string key="arm.remote_charge" text="Радиомина"/>
  <string key="state.dead" text="Вы погибли"/>
  <string key="state.arrested" text="Вы арестованы"/>
  <string key="mission.won" text="Задание выполнено"/>
  <string key="mission.late" text="Время вышло"/>
  <string key="mission.wrecked" text="Машина была нужна целой"/>
  <string key="mission.left_behind" text="Вы бросили задание"/>
  <string key="mission.dead" text="Задание провалено"/>
  <string key="mission.arrested" text="Задание провалено"/>
  <string key="delivery.title" text="Особая доставка"/>
  <string key="delivery.offer" text="Особая доставка: остановитесь здесь"/>
  <string key="delivery.steal" text="Угоните жёлтый спорткар"/>
  <string key="delivery.deliver" text="Доставьте его покупателю"/>
  <string key="scrapyard.title" text="Металлолом"/>
  <string key="scrapyard.offer" text="Металлолом: остановитесь здесь"/>
  <string key="scrapyard.destroy" text="Взорвите красные фургоны: осталось {count}"/>
  <string key="heavy_metal.title" text="Тяжёлый металл"/>
  <string key="heavy_metal.offer" text="Тяжёлый металл: остановитесь здесь"/>
  <string key="heavy_metal.board" text="Сядьте в танк"/>
  <string key="heavy_metal.wreck" text="Уничтожьте машины: осталось {count}"/>
</strings>
