### Russian. Model-translated.

## General

language-name = Русский
language-unknown = Языка «{ $code }» нет. Есть такие: { $known }.
list-and = { $first } и { $last }
cause-player = игрок
cause-pit = яма
cause-slam = сшибка
assist-speed = скорость { $percent }%
assist-hearts =
    { $count ->
        [one] +{ $count } сердце
        [few] +{ $count } сердца
       *[many] +{ $count } сердец
    }
result-won = На свободе
result-killed = Гибель: { $killer }, этаж { $floor }
result-unfinished = Не окончен, этаж { $floor }
result-crashed = Прерван сбоем, этаж { $floor }
daily-share =
    MicroRogue, забег дня { $date } · { $characters } · { $result } · { $time } · { $kills ->
        [one] { $kills } убийство
        [few] { $kills } убийства
       *[many] { $kills } убийств
    }
notice-stairs-added = На этаже { $floor } не было спуска, поэтому его открыли в последней комнате.
notice-fight-ended = Бой в комнате { $room } на этаже { $floor } нельзя было выиграть, и он прекращён.
notice-enemies-left = Остались: { $ids }.
notice-crashed = Игра неожиданно закрылась. «Продолжить» вернёт к последнему сохранению, а запись до самого сбоя — в файле { $path }.
back = Назад
more = Ещё
move = Ход
play = Играть
continue = Продолжить
quit = Выход
daily-run = Забег дня
character = Персонаж
copied = В буфере
copy-your-best = Копировать рекорд
share-hint = Строка, чтобы похвастаться.
play-together = Играть вместе
your-name = Ваше имя
no-repairs = Без ремонта
repairs = Ремонт { $repairs }
new-run = Новый забег
title = В меню
settings = Настройки
aim = Прицел
time = Время
kills = Убито
assists = Поблажки
none = Нет
copy-the-seed = Копировать сид
records = Архив
history = История
floor = Этаж
mods = Моды
gamepads = Геймпады
keys-and-buttons = Клавиши и кнопки
click = ЛКМ
wheel = Колесо
close = Закрыть
kick = Пинок
fire = Огонь
join = Войти

## Keys and buttons. One that has no message here goes by what is printed on it.

key-numpad = Num { $key }
key-escape = Esc
key-enter = Enter
key-space = Пробел
key-tab = Tab
key-backspace = Backspace
key-capslock = Caps Lock
key-arrowup = Вверх
key-arrowdown = Вниз
key-arrowleft = Влево
key-arrowright = Вправо
key-shiftleft = Лев. Shift
key-shiftright = Прав. Shift
key-controlleft = Лев. Ctrl
key-controlright = Прав. Ctrl
key-altleft = Лев. Alt
key-altright = Прав. Alt
key-superleft = Лев. Win
key-superright = Прав. Win
key-insert = Insert
key-delete = Delete
key-home = Home
key-end = End
key-pageup = Page Up
key-pagedown = Page Down
key-numpadadd = Num +
key-numpadsubtract = Num -
key-numpadmultiply = Num *
key-numpaddivide = Num /
key-numpaddecimal = Num .
pad-cross = Крест
pad-circle = Круг
pad-square = Квадрат
pad-triangle = Треугольник
pad-l-stick = Л. стик
pad-r-stick = П. стик
pad-view = View
pad-menu = Menu
pad-guide = Guide
pad-minus = Минус
pad-plus = Плюс
pad-dpadup = D-pad вверх
pad-dpaddown = D-pad вниз
pad-dpadleft = D-pad влево
pad-dpadright = D-pad вправо
input-hold = Зажать { $name }
input-mouse = Мышь
input-right-click = ПКМ
input-mid-click = СКМ
input-mouse-button = Мышь { $number }
input-mouse-back = Мышь назад
input-mouse-forward = Мышь вперёд
input-right-stick = Правый стик
input-left-stick = Левый стик

## Actions

action-up = Вверх
action-left = Влево
action-down = Вниз
action-right = Вправо
action-fire-up = Огонь вверх
action-fire-left = Огонь влево
action-fire-down = Огонь вниз
action-fire-right = Огонь вправо
action-fire = Огонь
action-roll = Кувырок
action-kick = Пинок
action-use = Действие
action-drop = Бросить
action-swap = Смена
action-reload = Зарядить
action-scroll = Свиток
action-ping = Метка
action-map = Карта
action-pause = Пауза

## Settings

setting-volume = Громкость
    .hint = Общая громкость музыки и эффектов.
setting-music = Музыка
    .hint = В бою она нарастает.
setting-effects = Эффекты
    .hint = Выстрелы, удары, голоса и звуки комнаты.
setting-full-screen = Полный экран
    .hint = Занимает весь экран, на котором открыто окно.
setting-vertical-sync = Верт. синхр.
    .hint = Убирает разрывы кадра. Без неё управление чуть отзывчивее.
setting-quality = Качество
    .hint = «Авто» — под вашу видеокарту. «Низкое» обходится без неё.
setting-brightness = Яркость
    .hint = Прибавьте, если в тёмных комнатах плохо видно.
setting-interface-scale = Размер интерфейса
    .hint = Величина текста, меню, сердец и карты.
setting-shake = Тряска
    .hint = На нуле камера не трясётся вовсе.
setting-hit-pause = Стоп-кадр
    .hint = При сильном ударе картинка на миг замирает.
setting-flashes = Вспышки
    .hint = «Слабые»: взрывы и попадания тусклее, а яркость всего экрана не скачет.
setting-high-contrast-shots = Контрастные снаряды
    .hint = Обводит вражеские снаряды белым и чёрным, а ваши приглушает.
setting-fire = Огонь
    .hint = «Вкл/выкл»: одно нажатие открывает огонь, другое прекращает.
setting-aim-assist = Автоприцел
    .hint = На геймпаде прицел липнет к врагу рядом с ним.
setting-rumble = Вибрация
    .hint = Геймпад дрожит, когда вас ранят или рядом взрыв.
setting-swap-sticks = Обмен стиков
    .hint = Левый стик — прицел, правый — ходьба.
setting-dead-zone = Мёртвая зона
    .hint = Какое отклонение стика не в счёт. Прибавьте, если вас уводит.
setting-game-speed = Темп игры
    .hint = Замедляет всё поровну. Действует сразу и отмечается в итогах забега.
setting-extra-hearts = Доп. сердца
    .hint = Выдаются сразу и отмечаются в итогах забега.
value-off = Выкл
value-on = Вкл
value-full = Полные
value-reduced = Слабые
value-hold = Зажать
value-toggle = Вкл/выкл
value-automatic = Авто
value-low = Низкое
value-medium = Среднее
value-high = Высокое
settings-language = Язык: { $name }
    .hint = Переводы выполнены моделью. Мод может добавить язык.
settings-system-language = Язык: как в системе
gamepad-ignored = { $name }: отключено
    .hint = Выберите, чтобы снова пользоваться устройством.
gamepad-in-use = { $name }: включено
    .hint = Выберите, чтобы отключить это устройство и все той же модели.
settings-sound = Звук
settings-picture = Графика
settings-controls = Управление
settings-keys-and-buttons = Клавиши и кнопки
    .hint = Назначьте любое действие на другую кнопку.
settings-gamepads = Геймпады
    .hint = Что подключено и что игре не замечать.
gamepad-none = Геймпад не подключён.
settings-key = Клавиша
settings-or = Или
settings-gamepad = Геймпад
rebind-pad-hint = Нажмите кнопку геймпада или подождите, чтобы не менять.
rebind-second-hint = Нажмите клавишу или кнопку мыши. Та же самая снимет назначение.
rebind-first-hint = Нажмите клавишу или кнопку мыши. Esc — оставить как есть.
rebind-conflict = На «{ $binding_name }» уже есть действие «{ $label }». Сработают оба.
settings-reset-all = Сбросить всё

## Menus

codex-enemies = Враги
codex-enemy = { $name }, здоровье: { $health }. { $about }
codex-heading = { $tab }: { $known } из { $total }
codex-not-yet-found = Ещё не найдено
codex-half-of-pair = Ещё не найдена. Одна из половин — «{ $name }».
codex-not-yet-met = Пока не знакомы
codex-pairs = Пары
codex-relics = Реликвии
codex-scrolls = Свитки
codex-tag = { $name }: { $about } Найдено предметов: { $met } из { $total }.
codex-tags = Стили
codex-weapons = Оружие
feat-floor = Дойдите до этажа { $floor }
feat-kills =
    { $count ->
        [1] Убейте врага
        [one] Убейте { $count } врага
        [few] Убейте { $count } врагов
       *[many] Убейте { $count } врагов
    }
feat-not = Нельзя: «{ $feat }»
feat-progress = { $done } из { $goal }
feat-room-kills =
    { $count ->
        [1] Убейте врага комнатой
        [one] Убейте комнатой { $count } врага
        [few] Убейте комнатой { $count } врагов
       *[many] Убейте комнатой { $count } врагов
    }
feat-runs =
    { $count ->
        [1] Доиграйте забег до конца
        [one] Доиграйте { $count } забег до конца
        [few] Доиграйте { $count } забега до конца
       *[many] Доиграйте { $count } забегов до конца
    }
feat-wins =
    { $count ->
        [1] Выберитесь
        [one] Выберитесь { $count } раз
        [few] Выберитесь { $count } раза
       *[many] Выберитесь { $count } раз
    }
feats-a-secret = Секрет
feats-done = Есть
feats-heading = Подвиги: { $earned } из { $total }
feats-resident-reward = { $name } переезжает в сторожку.
menu-arrows = Стрелки
menu-choose = Выбрать
menu-move = Перейти
menu-stick = Стик
typing-too-long =
    { $count ->
        [one] Не больше { $count } символа.
        [few] Не больше { $count } символов.
       *[many] Не больше { $count } символов.
    }
menu-to-unlock = Как открыть: { $task }
mods-all-loaded = Теперь загружены все.
mods-overlap = Мод «{ $other }» тоже меняет { $def }. { $outcome }.
mods-back = Назад
    .hint = Сохранение не изменится.
mods-both-take-effect = Действуют оба
mods-by = Автор:
mods-clashes = конфликт
mods-earlier = Раньше
mods-go-on-without = Играть без них
    .hint = Останется копия прежнего сохранения.
mods-has-errors = есть ошибки
mods-cannot-move = Туда его не сдвинуть.
mods-from-command-line = Он указан в командной строке.
mods-later = Позже
mods-loads-after = Грузится после:
mods-open-list = Моды
    .hint = Включите или установите их.
mods-needs = Требует:
mods-overlaps = наложение
mods-toggle-hint = Включить или выключить.
mods-other-wins = Тот грузится позже и берёт верх
mods-missing =
    Не загружены: { $names }.
    Без них из забега пропадёт всё, что они добавили.
mods-order-note = Моды грузятся сверху вниз, нижний главнее. Чтобы установить мод, перетащите его zip в это окно.
mods-this-wins = Этот грузится позже и берёт верх
mods-this-run-has-mods = Это забег с модами
mods-empty-note = Модов нет. Чтобы установить мод, перетащите его zip в это окно.
online-has-left = { $name } выходит из игры.
online-you = вы
party-gamepads-hint = Всем, кроме первого игрока, нужен геймпад. Подключено: { $gamepads }
party-four-players = Вчетвером
party-needs-gamepads =
    { $count ->
        [one] Нужен ещё { $count } геймпад
        [few] Нужно ещё { $count } геймпада
       *[many] Нужно ещё { $count } геймпадов
    }
party-on-this-screen = На этом экране
party-three-players = Втроём
party-two-players = Вдвоём
party-online-hint = От двух до четырёх игроков, на одном экране или по сети.
party-local-hint = От двух до четырёх игроков на одном экране.
party-who-goes-down = Кто идёт вниз?
party-whose-turn = Игрок { $player }: кто идёт вниз?
pause-save-hint = «Продолжить» вернёт в этот самый миг.
pause-go-to-the-title = В главное меню
pause-unsaved-hint = Он не сохранится.
pause-archive-hint = Он уйдёт в историю, откуда его можно возобновить.
pause-leave-this-run = Покинуть забег?
pause-paused = Пауза
pause-items-note = Выберите любую свою вещь, чтобы прочесть о ней
pause-play-on = Остаться
pause-resume = В игру
pause-save-a-clip = Записать клип
pause-save-and-title = Сохранить и выйти в меню
pause-save-and-quit = Сохранить и выйти
pause-subtitle = { $level } · { $time } · сид { $seed }
pause-clip-hint = Видео последних 15 секунд. F8 делает то же в любой момент.
records-codex = Кодекс
    .hint = Знакомые вам враги, предметы и пары — и то, что ещё не найдено.
records-date = Дата
records-deepest-floor = Рекорд глубины
records-duration = { $hours } ч { $minutes } мин
records-empty-note = Здесь появится каждый ваш забег вместе с повтором.
records-feats = Подвиги
    .hint = Что попробовать и что за это дадут: разнообразие, но не силу.
records-history = История
    .hint = Пересмотрите забег или возобновите неоконченный.
records-is-daily = забег дня
records-is-kept = хранится
records-replay-gone = Повтора больше нет. { $retention_note }
records-keep = Хранить
records-kept = Хранится
records-room-kills = Убито комнатой
records-quickest-win = Лучшее время
records-race = Гонка
    .hint = Тот же сид наперегонки с призраком.
records-retention = Остаются лишь последние повторы ({ $count }) и те, что вы храните.
records-runs = Доиграно забегов
records-seed = Сид { $seed }
records-take-it-up = Возобновить
    .hint = Играть с того места, где вы прервались.
records-watch = Повтор
    .hint = Управление можно взять в любой миг.
records-wins = Побед
rules-challenges = Испытания
rules-locked-challenge = Как открыть: { $task }
rules-locked-rung = Чтобы открыть, победите на этапе { $rung } без испытания.
rules-no-challenge = Без испытания
    .hint = Сыграйте по другим правилам.
rules-choose-no-challenge = Без испытания
    .hint = Крепость как она есть.
rules-no-repairs = Без ремонта
    .hint = Крепость, какой вы её застали.
rules-repairs = Ремонт
rules-repairs-hint = Крепость чинит себя сама: по этапу за победу.
rules-earlier-rungs = Прежние этапы тоже действуют.
stat-damage = Урон
stat-kick = Пинок
stat-rate = Темп
stat-room = Комната
stat-speed = Бег
summary-best-chain = Макс. цепочка
summary-copy-your-best = Копировать рекорд
    .hint = Строка, чтобы похвастаться.
summary-gatehouse = Сторожка
    .hint = Послушайте, что скажут остальные.
summary-hearts =
    { $count ->
        [one] { $count } сердце
        [few] { $count } сердца
       *[many] { $count } сердец
    }
summary-hearts-and-a-half =
    { $count ->
        [0] ½ сердца
       *[many] { $count }½ сердца
    }
summary-hurt-by = Вас ранили
summary-kill-counts = { $kills }, комнатой — { $room }
summary-killed-by = Причина: { $killer }
summary-nearest-feats = Близкие подвиги
summary-new = Новое: { $names }
summary-new-and-more = Новое: { $names } и ещё { $more }
summary-remark = { $speaker }: «{ $text }»
summary-retry-the-end = Переиграть финал
    .hint = Последние десять секунд, для тренировки. Не в зачёт.
summary-seed-hint = Сид { $seed } даст любому тот же забег.
summary-practice = Это была тренировка, она не в зачёт.
summary-watch-the-best-chain = Повтор лучшей цепочки
summary-watch-the-end = Повтор финала
    .hint = Последние десять секунд.
summary-you-died = Вы погибли
summary-pit = Вы упали в яму.
summary-you-got-out = Вы выбрались
timeline-again = Заново
timeline-boss = Босс
timeline-hint = Щёлкните или тяните для перемотки. Влево и вправо — по пять секунд.
timeline-clip = Клип
    .hint = Сохранить видео: 15 секунд до этого момента.
timeline-clock = { $time } из { $end } · { $speed }×
timeline-diverges = С { $second }-й секунды повтор уже неточен
timeline-faster = Быстрее
timeline-hit = Рана
timeline-last-mark = < Метка
    .hint = К моменту перед прошлым этажом, боссом или раной.
timeline-next-mark = Метка >
    .hint = К моменту перед следующим этажом, боссом или раной.
timeline-pause = Пауза
timeline-play = Пуск
timeline-slower = Медленнее
timeline-step = Шаг
    .hint = Одна шестидесятая секунды.
timeline-take-over = Вмешаться
    .hint = Играть отсюда, для тренировки. Не в зачёт.
title-play-over-save-hint = Новый забег. Сохранённый уйдёт в историю, откуда его можно возобновить.
title-daily-best =
    Ваш рекорд: { $result } · { $time } · { $kills ->
        [one] { $kills } убийство
        [few] { $kills } убийства
       *[many] { $kills } убийств
    }
title-daily-run = Забег дня
    .hint = Одно подземелье, один персонаж и один подвох в день — на всех.
title-date-in-utc = Дата по UTC
title-gatehouse = Сторожка
    .hint = Навестите тех, кого вызволили.
title-mods = Моды
    .hint = Включайте, выключайте и упорядочивайте моды.
title-play-hint = Одна жизнь и подземелье, которого никто не видел.
title-play-daily = Играть
    .hint = Всё открыто, без модов, сколько угодно раз.
title-play-a-seed = Ввести сид
    .hint = Один и тот же сид даёт всем одно подземелье.
title-records = Архив
    .hint = Прошлые забеги с повторами, кодекс и подвиги.
title-saved-run = { $characters } · { $level }, этаж { $floor } · { $time }
title-settings = Настройки
    .hint = Звук, графика, управление и поблажки.
title-tagline = Комната — это оружие.
title-twist = Подвох
title-no-daily-result = За сегодня результата пока нет.
typing-done = Готово
typing-erase = Стереть
typing-paste = Вставить
typing-relay = Релей
typing-seed = Сид
typing-relay-placeholder = Например, https://relay.example.org
typing-seed-placeholder = Любое число или слова
typing-name-placeholder = Без имени вас зовут как персонажа

## In play

boss-staggered = Ошеломление!
card-floor = Этаж { $floor } из { $floors }
chain-beam = луч
chain-blast = взрыв
chain-crush = всмятку
chain-fall = падение
chain-kick = пинок
chain-slam = сшибка
clip-recording-kept = { $cause }. Запись осталась в файле { $path }
errors-more-skipped = И ещё { $more } — их покажет `microrogue check`.
errors-content-reloaded = Контент обновлён
errors-more = И ещё { $count }.
errors-rebuild-this-floor = Перестроить этаж
errors-footer = Пока это не исправлено, действует последний рабочий контент.
errors-mod-left-out = Мод «{ $name }» пропущен
hud-fallen-stand-by-them = Без сил: встаньте рядом
hud-fallen-wait-for-help = Без сил: ждите помощи
hud-plug-in-a-gamepad = Подключите геймпад
item-artefact = Артефакт
item-capstone = Венец стиля
item-comparison = { $stat } { $new } (у вас { $old })
item-contract = Договор
item-curse = Проклятие
item-recharge = Комнат на зарядку: { $rooms }
item-relic =
    { $rarity ->
       *[common] Обычная реликвия
        [uncommon] Необычная реликвия
        [rare] Редкая реликвия
    }
item-scroll =
    { $rarity ->
       *[common] Обычный свиток
        [uncommon] Необычный свиток
        [rare] Редкий свиток
    }
item-unknown-pair = Что-то выйдет в паре с предметом «{ $other }».
item-tag-capstone = { $tag }: у вас будет { $count }, а за это положен венец
item-tag-count = { $tag }: у вас будет { $count }
item-weapon =
    { $rarity ->
       *[common] Обычное оружие
        [uncommon] Необычное оружие
        [rare] Редкое оружие
    }
item-known-pair = С предметом «{ $other }»: { $name }. { $about }
item-dropped = Придётся бросить: { $name }.
map-arena = Арена
map-boss = Босс
map-drag = Мышь, { $walk }
map-locked-note = Пока двери заперты, перехода нет
map-not-yet-seen = Не разведано
map-pan = Сдвиг
map-travel-note = Выберите зачищенную комнату для перехода
map-secret = Тайник
map-shop = Лавка
map-travel = Перейти
map-treasure = Сокровища
map-visited = Пройдено
map-you-are-here = Вы здесь
map-zoom = Масштаб
minimap-ghost = Призрак: на этаже { $floor }
minimap-ghost-ended = Призрак: этаж { $floor }, { $time }
minimap-practice = ТРЕНИРОВКА
online-away = { $name } (нет на месте)
speech-next = Далее
stairs-rich-in = В избытке:
stairs-win = Здесь забег кончается победой.
stairs-the-way-out = Выход
stat-reach = Дальность
trade-fuse = «{ $first }» и «{ $second }» сплавятся, и выйдет «{ $result }».
trade-dip = Для оружия у вас в руке: { $name }.
trade-sell =
    { $weapon }: { $coins ->
        [one] { $coins } монета
        [few] { $coins } монеты
       *[many] { $coins } монет
    }.
trade-choice = Возьмёте это — остальное исчезнет.
trade-nothing-to-pawn = У вас нет реликвии в залог.
trade-nothing-to-sell = У вас его нет.
trade-nothing-to-fuse = Нужны две реликвии одного стиля.
trade-pawn = Придётся отдать: { $name }.
tutorial-roll-through-shots = Кувырок сквозь снаряды

## Online

online-relay-hint = Нужен хосту, если друзья в других сетях.
online-code-hint = С ним может войти кто угодно.
online-asks-to-join = просится в игру
online-request-notice = { $name } просится в игру. Ответьте в меню паузы, в разделе «Игроки».
online-calling-the-host = Вызываем хоста…
online-copy-the-code = Копировать код
online-fetching-the-hosts-mods = Получаем моды хоста…
online-running-note = Друзья могут войти между боями.
online-has-joined = { $name } теперь в игре.
online-host = Создать
    .hint = Станьте хостом и отправьте друзьям код игры.
online-host-the-saved-run = Создать из сохранения
    .hint = Кто выберет персонажа из того забега, получит его обратно.
online-players-here-hint = Сколько игроков за этим компьютером.
online-is-getting-your-mods = получает ваши моды
online-join = Войти
    .hint = Вставьте код друга или выберите игру в своей сети.
online-join-again = Войти снова
online-leave = Выйти
online-let-in = Пустить
online-mods-offered =
    Ваши моды не такие, как у хоста: он играет { $mods }{ $kilobytes ->
        [0] .
       *[many] { " " }({ $kilobytes } КБ).
    }
online-name = Имя: { $player_name }
online-new-run = Новый забег
    .hint = Со всеми, кто останется.
online-new-run-as-guest = Новый забег
    .hint = Оставайтесь здесь, хост его начнёт.
online-new-run-without-host = Новый забег
    .hint = Хост ушёл.
online-none-found = Игр пока не найдено.
online-no-mods = без модов
online-on-your-network = В вашей сети
online-heading = По сети
online-online-game = Сетевая игра
online-other-content = Ваш контент не такой, как у хоста: он играет { $mods }. Нужны одинаковые файлы.
online-other-version = У хоста версия игры { $version }. Вам нужна одна и та же.
online-paste-a-code = Вставить код
    .hint = Сначала скопируйте код, который прислал хост.
online-paused = Пауза
online-play-with-them = Играть с ними
    .hint = Только на эту игру. Ничего не устанавливается.
online-players = Игроки
    .hint = Игра стоит на паузе, только пока меню открыто у всех.
online-players-here = Игроков здесь: { $size }
online-refuse = Отказать
online-relay-none = Релей: нет
online-relay-set = Релей: задан
online-remove = Выгнать
online-named-game = Игра: { $host }
online-lobby-note = Отправьте код друзьям. Те, кто в вашей сети, и так увидят игру в разделе «Войти».
online-somebodys-game = Чья-то игра
online-start = Начать
    .hint = Остальные смогут войти между боями.
online-wrong-code = Это код не от этой игры. Попросите хоста прислать его снова.
online-not-a-code = Это не код игры. Скопируйте его целиком, начиная с «microrogue».
online-full = В игре нет мест.
online-no-answer = Хост не ответил. Проверьте код и брандмауэр. Если вы в разных сетях, хосту нужен релей.
online-removed = Хост не хочет видеть вас в этой игре.
online-awaiting-consent = Хоста попросили вас впустить.
online-host-left = Хост ушёл. Если забег уже шёл, он остался в вашем сохранении.
online-found-hint = Хоста попросят вас впустить.
online-unknown-character = В игре хоста нет такого персонажа.
online-network-error = Сеть недоступна: { $cause }.
online-the-others-play-on = Остальные играют дальше
online-not-a-relay = Адрес релея должен быть вида https://relay.example.org.
online-these-mods = с модами { $names }
online-these-mods-and-more = с модами { $names } и ещё { $more }
online-name-hint = Так вас видят остальные.
online-joins-after-fight = { $name } войдёт после этого боя.
online-waiting = Вас впустили. Играть начнёте, когда хост даст старт или кончится бой.
online-too-slow = Ваша связь тормозила игру, и остальные пошли дальше. Войдите снова, чтобы вернуть персонажа.
online-your-game = Ваша игра
online-broken-protocol = Ваша игра и игра хоста не могут договориться. Проверьте, совпадают ли версии.

## Files

clip-no-recording = Клип можно записать из забега или повтора.
clip-saving = Сохраняется клип последних 15 секунд.
clip-failed = Клип не сохранён: { $error }.
clip-saved = Клип сохранён в { $path }.
clip-busy = Прошлый клип ещё сохраняется.
clip-no-data-folder = Нет папки данных, клип сохранить некуда.
errors-start-footer = Игра запустится, когда это исправят.
file-broken-built-in = забегу дня нужен встроенный контент, а в нём ошибки
file-writer-panicked = Файл не записан из-за ошибки в игре.
file-cannot-be-read = не читается: { $cause }
file-cannot-be-written = не удаётся записать { $path }: { $cause }
file-folder-in-use = папка { $folder } занята другой копией игры
file-is-damaged = содержит ошибки: { $cause }
file-is-newer = требует более новой версии игры
file-invalid-state = Не прошла проверка чтением: файл { $cause }.
file-set-aside = Файл отложен под именем { $path }.
file-left-alone = Файл оставлен как есть, поверх него ничего не запишется.
file-floor-too-large = Этаж слишком велик для сохранения.
file-more = ещё { $more }
file-missing-content = В контенте больше нет: { $names }.
file-save-backed-up = Верните этот контент, и он вернётся в забег. Прежнее сохранение лежит в { $path }.
file-pruned = Запись того забега удалена за давностью.
file-the-recording = Запись { $cause }.
file-not-saved = Забег не сохранён, в силе прошлое сохранение. { $cause }
file-save-archived = Сохранённый забег теперь в «Архиве», в «Истории».
file-save-not-archived = Сохранённый забег не удаётся перенести, так что он остаётся, а этот не сохранён.
file-recording-split = Запись забега не умещается в один файл. Её начало — в { $path }.
mods-nothing-was-installed = Ничего не установлено: { $error }.
mods-installed = Мод «{ $name }» установлен. Он в разделе «Моды».
notice-not-watching = Изменения файлов не отслеживаются: { $cause }
notice-quit-again = { $error } Чтобы всё равно выйти, повторите выход.
notice-not-saving = Забеги не будут сохраняться: { $error }.
notice-default-settings = { $notice } Взяты настройки по умолчанию.
notice-no-ghost = Нет призрака для гонки: { $error }
notice-reload-refused = В этом забеге контент прежний: { $cause }. Изменения будут в новом забеге.
notice-bad-seed = С этим сидом играть нельзя: в нём указано испытание или этап ремонта, которых здесь нет.
notice-level-replaced = Уровень `{ $level }` не строится ({ $cause }), поэтому здесь встроенный: { $substitute }.
notice-level-empty = Уровень `{ $level }` не строится ({ $cause }), поэтому здесь пустая комната.

damage-header = не читается заголовок
damage-cut-short = не хватает конца
damage-no-last-snapshot = в конце нет снимка состояния
damage-not-a-recording = начало не похоже на запись
damage-empty = внутри ничего нет
damage-altered = данные обрезаны или изменены
damage-trailer = в конце стоят невозможные числа
damage-too-large = размер больше { $megabytes } МБ
damage-cannot-unpack = не удаётся распаковать ({ $error })
damage-unpacks-too-large = после распаковки больше { $megabytes } МБ
damage-entry = не читается элемент { $entry }
damage-snapshots-disagree = снимки состояния не сходятся с тактами
damage-no-first-snapshot = в начале нет снимка состояния
damage-too-many-snapshots = слишком много снимков состояния
damage-line = строка { $line }: { $error }
damage-state = не читается состояние: { $error }
damage-newer = данные из более новой версии игры
damage-impossible = внутри невозможные данные ({ $detail })
damage-missing = нет `{ $name }` ({ $kind })
