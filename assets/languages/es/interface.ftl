### Spanish. Model-translated.

## General

language-name = Español
language-unknown = No existe el idioma «{ $code }». Disponibles: { $known }.
list-and = { $first } y { $last }
cause-player = jugador
cause-pit = foso
cause-slam = choque
assist-speed = velocidad al { $percent }%
assist-hearts =
    { $count ->
        [one] +{ $count } corazón
       *[other] +{ $count } corazones
    }
result-won = Victoria
result-killed = Muerte en el piso { $floor }: { $killer }
result-unfinished = Sin terminar, piso { $floor }
result-crashed = Cortada por un fallo, piso { $floor }
daily-share =
    MicroRogue diario { $date } · { $characters } · { $result } · { $time } · { $kills ->
        [one] { $kills } baja
       *[other] { $kills } bajas
    }
notice-stairs-added = El piso { $floor } no tenía bajada, así que se ha abierto una en su sala final.
notice-fight-ended = El combate de la sala { $room } del piso { $floor } no se podía ganar, así que se ha dado por terminado.
notice-enemies-left = Quedaban: { $ids }.
notice-crashed = El juego se cerró de forma inesperada. Continuar retoma el último guardado, y la grabación hasta el final está en { $path }.
back = Atrás
more = Más
move = Mover
play = Jugar
continue = Continuar
quit = Salir
daily-run = Partida diaria
character = Personaje
copied = Copiado
copy-your-best = Copiar tu récord
share-hint = Una línea de texto para compartir.
play-together = Jugar en grupo
your-name = Tu nombre
no-repairs = Sin arreglos
repairs = Arreglos { $repairs }
new-run = Otra partida
title = Inicio
settings = Ajustes
aim = Apuntar
time = Tiempo
kills = Bajas
assists = Ayudas
none = Ninguna
copy-the-seed = Copiar semilla
records = Registros
history = Historial
floor = Piso
mods = Mods
gamepads = Mandos
keys-and-buttons = Teclas y botones
click = Clic
wheel = Rueda
close = Cerrar
kick = Patear
fire = Disparar
join = Unirse

## Keys and buttons. One that has no message here goes by what is printed on it.

key-numpad = Num { $key }
key-escape = Esc
key-enter = Intro
key-space = Espacio
key-tab = Tab
key-backspace = Retroceso
key-capslock = Bloq Mayús
key-arrowup = Arriba
key-arrowdown = Abajo
key-arrowleft = Izq.
key-arrowright = Der.
key-shiftleft = Mayús izq.
key-shiftright = Mayús der.
key-controlleft = Ctrl izq.
key-controlright = Ctrl der.
key-altleft = Alt izq.
key-altright = Alt der.
key-superleft = Súper izq.
key-superright = Súper der.
key-insert = Insert
key-delete = Supr
key-home = Inicio
key-end = Fin
key-pageup = Re Pág
key-pagedown = Av Pág
key-numpadadd = Num +
key-numpadsubtract = Num -
key-numpadmultiply = Num *
key-numpaddivide = Num /
key-numpaddecimal = Num .
pad-cross = Equis
pad-circle = Círculo
pad-square = Cuadrado
pad-triangle = Triángulo
pad-l-stick = Stick izq.
pad-r-stick = Stick der.
pad-view = Vista
pad-menu = Menú
pad-guide = Guía
pad-minus = Menos
pad-plus = Más
pad-dpadup = Cruceta arr.
pad-dpaddown = Cruceta ab.
pad-dpadleft = Cruceta izq.
pad-dpadright = Cruceta der.
input-hold = Mantén { $name }
input-mouse = Ratón
input-right-click = Clic derecho
input-mid-click = Clic central
input-mouse-button = Ratón { $number }
input-mouse-back = Ratón atrás
input-mouse-forward = Ratón adelante
input-right-stick = Stick der.
input-left-stick = Stick izq.

## Actions

action-up = Ir arriba
action-left = Ir a la izq.
action-down = Ir abajo
action-right = Ir a la der.
action-fire-up = Tiro arriba
action-fire-left = Tiro izq.
action-fire-down = Tiro abajo
action-fire-right = Tiro der.
action-fire = Disparar
action-roll = Rodar
action-kick = Patear
action-use = Tomar, hablar
action-drop = Soltar
action-swap = Cambiar
action-reload = Recargar
action-scroll = Leer pergamino
action-ping = Marcar
action-map = Mapa
action-pause = Pausa

## Settings

setting-volume = Volumen
    .hint = El volumen conjunto de la música y los efectos.
setting-music = Música
    .hint = Se anima en los combates.
setting-effects = Efectos
    .hint = Disparos, golpes, voces y los ruidos de la sala.
setting-full-screen = Pant. completa
    .hint = Ocupa toda la pantalla en la que está la ventana.
setting-vertical-sync = Sincr. vertical
    .hint = Evita cortes en la imagen. Sin ella, los controles responden algo antes.
setting-quality = Calidad
    .hint = Automática se adapta a tu tarjeta gráfica. Baja no necesita ninguna.
setting-brightness = Brillo
    .hint = Súbelo si te cuesta ver en las salas oscuras.
setting-interface-scale = Escala de interfaz
    .hint = El tamaño del texto, los menús, los corazones y el mapa.
setting-shake = Temblor
    .hint = En cero, la cámara nunca tiembla.
setting-hit-pause = Micropausa
    .hint = La imagen se congela un instante con los golpes fuertes.
setting-flashes = Destellos
    .hint = Si los reduces, explosiones y golpes brillan menos, y la pantalla entera nunca cambia de brillo de repente.
setting-high-contrast-shots = Tiros de alto contraste
    .hint = Bordea de blanco y negro los disparos enemigos y atenúa los tuyos.
setting-fire = Disparo
    .hint = Con Alternar, una pulsación abre fuego y la siguiente lo detiene.
setting-aim-assist = Autoapuntado
    .hint = Con mando, la mira se ajusta a un enemigo que tenga cerca.
setting-rumble = Vibración
    .hint = El mando vibra cuando te golpean y cerca de una explosión.
setting-swap-sticks = Cambiar sticks
    .hint = Apunta con el stick izquierdo y camina con el derecho.
setting-dead-zone = Zona muerta
    .hint = Cuánto debe moverse un stick para que cuente. Súbela si te mueves sin querer.
setting-game-speed = Velocidad
    .hint = Lo ralentiza todo por igual. Se aplica al instante y figura en el resumen de la partida.
setting-extra-hearts = Corazones extra
    .hint = Los recibes al instante y figuran en el resumen de la partida.
value-off = No
value-on = Sí
value-full = Todos
value-reduced = Reducidos
value-hold = Mantener
value-toggle = Alternar
value-automatic = Automática
value-low = Baja
value-medium = Media
value-high = Alta
settings-language = Idioma: { $name }
    .hint = Las traducciones las ha hecho un modelo de IA. Un mod puede añadir un idioma.
settings-system-language = Idioma: el del sistema
gamepad-ignored = { $name }: ignorado
    .hint = Elígelo para volver a usar este dispositivo.
gamepad-in-use = { $name }: en uso
    .hint = Elígelo para ignorar este dispositivo y cualquier otro del mismo modelo.
settings-sound = Sonido
settings-picture = Imagen
settings-controls = Controles
settings-keys-and-buttons = Teclas y botones
    .hint = Asigna cualquier acción a otra tecla o botón.
settings-gamepads = Mandos
    .hint = Mira qué hay conectado e ignora un dispositivo.
gamepad-none = No hay mandos conectados.
settings-key = Tecla
settings-or = O
settings-gamepad = Mando
rebind-pad-hint = Pulsa un botón del mando, o espera para dejarlo como está.
rebind-second-hint = Pulsa una tecla o un botón del ratón. Si repites el actual, se borra.
rebind-first-hint = Pulsa una tecla o un botón del ratón. Esc lo deja como está.
rebind-conflict = { $binding_name } también sirve para: { $label }. Hará ambas cosas.
settings-reset-all = Restablecer

## Menus

codex-enemies = Enemigos
codex-enemy = { $name }, { $health } de salud. { $about }
codex-heading = { $tab }: { $known } de { $total }
codex-not-yet-found = Por descubrir
codex-half-of-pair = Por descubrir. Una mitad es: { $name }.
codex-not-yet-met = Por conocer
codex-pairs = Parejas
codex-relics = Reliquias
codex-scrolls = Pergaminos
codex-tag = { $name }: { $about } Conoces { $met } de sus { $total } objetos.
codex-tags = Estilos
codex-weapons = Armas
feat-floor = Llega al piso { $floor }
feat-kills =
    { $count ->
        [one] Mata a un enemigo
       *[other] Mata a { $count } enemigos
    }
feat-not = No: { $feat }
feat-progress = { $done } de { $goal }
feat-room-kills =
    { $count ->
        [one] Mata a un enemigo con la sala
       *[other] Mata a { $count } enemigos con la sala
    }
feat-runs =
    { $count ->
        [one] Juega una partida hasta el final
       *[other] Juega { $count } partidas hasta el final
    }
feat-wins =
    { $count ->
        [one] Logra salir
       *[other] Logra salir { $count } veces
    }
feats-a-secret = Un secreto
feats-done = Hecho
feats-heading = Hazañas: { $earned } de { $total }
feats-resident-reward = { $name } se muda a la portería.
menu-arrows = Flechas
menu-choose = Elegir
menu-move = Mover
menu-stick = Stick
typing-too-long =
    { $count ->
        [one] Aquí cabe como máximo { $count } carácter.
       *[other] Aquí caben como máximo { $count } caracteres.
    }
menu-to-unlock = Para desbloquear: { $task }
mods-all-loaded = Ya están todos cargados.
mods-overlap = «{ $other }» también cambia: { $def }. { $outcome }.
mods-back = Atrás
    .hint = El guardado se queda como está.
mods-both-take-effect = Se aplican los dos
mods-by = De
mods-clashes = conflicto
mods-earlier = Antes
mods-go-on-without = Seguir sin ellos
    .hint = Se conserva una copia del guardado tal como estaba.
mods-has-errors = con errores
mods-cannot-move = No se puede mover hacia ahí.
mods-from-command-line = Se indicó en la línea de comandos.
mods-later = Después
mods-loads-after = Se carga tras
mods-open-list = Mods
    .hint = Actívalos o instálalos.
mods-needs = Requiere
mods-overlaps = se solapa
mods-toggle-hint = Actívalo o desactívalo.
mods-other-wins = Ese se carga después y prevalece
mods-missing =
    Estos no están cargados: { $names }.
    Sin ellos, todo lo que añadían desaparece de la partida.
mods-order-note = Se cargan de arriba abajo y prevalece el último. Suelta el zip de un mod en esta ventana para instalarlo.
mods-this-wins = Este se carga después y prevalece
mods-this-run-has-mods = Esta partida usa mods
mods-empty-note = No tienes mods. Suelta el zip de un mod en esta ventana para instalarlo.
online-has-left = { $name } se ha ido.
online-you = tú
party-gamepads-hint = Todos menos el primer jugador necesitan mando. Conectados: { $gamepads }
party-four-players = Cuatro jugadores
party-needs-gamepads =
    { $count ->
        [one] Conecta un mando más
       *[other] Conecta { $count } mandos más
    }
party-on-this-screen = En esta pantalla
party-three-players = Tres jugadores
party-two-players = Dos jugadores
party-online-hint = De dos a cuatro jugadores, en una pantalla o en línea.
party-local-hint = De dos a cuatro jugadores en una pantalla.
party-who-goes-down = ¿Quién baja?
party-whose-turn = Jugador { $player }: ¿quién baja?
pause-save-hint = Continuar la retoma en este mismo instante.
pause-go-to-the-title = Ir al inicio
pause-unsaved-hint = No se guarda.
pause-archive-hint = Pasa al historial, donde podrás retomarla.
pause-leave-this-run = ¿Dejar esta partida?
pause-paused = En pausa
pause-items-note = Señala cualquier cosa que lleves para leer qué hace
pause-play-on = Seguir
pause-resume = Reanudar
pause-save-a-clip = Guardar clip
pause-save-and-title = Guardar e ir al inicio
pause-save-and-quit = Guardar y salir
pause-subtitle = { $level } · { $time } · semilla { $seed }
pause-clip-hint = Los últimos 15 segundos, en video. F8 lo hace en cualquier momento.
records-codex = Códice
    .hint = Los enemigos, objetos y parejas que conoces, y lo que queda por descubrir.
records-date = Fecha
records-deepest-floor = Piso más hondo
records-duration = { $hours } h { $minutes } min
records-empty-note = Cada partida que juegues aparecerá aquí, con su repetición.
records-feats = Hazañas
    .hint = Cosas que intentar y lo que desbloquean: variedad, nunca poder.
records-history = Historial
    .hint = Vuelve a ver una partida o retoma una sin terminar.
records-is-daily = diaria
records-is-kept = fijada
records-replay-gone = Su repetición ya no está. { $retention_note }
records-keep = Fijar
records-kept = Fijada
records-room-kills = Bajas causadas con la sala
records-quickest-win = Mejor tiempo
records-race = Retar
    .hint = Juega su semilla contra su fantasma.
records-retention =
    { $count ->
        [one] Solo se conservan la última repetición y las que fijes.
       *[other] Solo se conservan las últimas { $count } repeticiones y las que fijes.
    }
records-runs = Partidas terminadas
records-seed = Semilla { $seed }
records-take-it-up = Retomar
    .hint = Sigue jugando donde lo dejaste.
records-watch = Ver
    .hint = Puedes tomar el control cuando quieras.
records-wins = Victorias
rules-challenges = Desafíos
rules-locked-challenge = Para abrirlo: { $task }
rules-locked-rung = Para abrirlo, gana en el peldaño { $rung } sin desafío.
rules-no-challenge = Sin desafío
    .hint = Juega con otras reglas.
rules-choose-no-challenge = Sin desafío
    .hint = El torreón tal como es.
rules-no-repairs = Sin arreglos
    .hint = El torreón tal como lo encontraste.
rules-repairs = Arreglos
rules-repairs-hint = El torreón se arregla solo: un peldaño por victoria.
rules-earlier-rungs = También rigen los peldaños anteriores.
stat-damage = Daño
stat-kick = Patada
stat-rate = Ritmo
stat-room = Sala
stat-speed = Rapidez
summary-best-chain = Mejor cadena
summary-copy-your-best = Copiar tu récord
    .hint = Una línea de texto para compartir.
summary-gatehouse = Portería
    .hint = Escucha qué opinan los demás.
summary-hearts =
    { $count ->
        [one] { $count } corazón
       *[other] { $count } corazones
    }
summary-hearts-and-a-half =
    { $count ->
        [0] ½ corazón
       *[other] { $count }½ corazones
    }
summary-hurt-by = Heridas
summary-kill-counts = { $kills }, { $room } con la sala
summary-killed-by = Te mató: { $killer }
summary-nearest-feats = Hazañas cercanas
summary-new = Nuevo: { $names }
summary-new-and-more = Nuevo: { $names } y { $more } más
summary-remark = { $speaker }: «{ $text }»
summary-retry-the-end = Repetir el final
    .hint = Los últimos diez segundos, como práctica. No cuenta para nada.
summary-seed-hint = { $seed } da esta partida a cualquiera.
summary-practice = Era una práctica y no cuenta para nada.
summary-watch-the-best-chain = Ver la mejor cadena
summary-watch-the-end = Ver el final
    .hint = Los últimos diez segundos.
summary-you-died = Has muerto
summary-pit = Caíste en un foso.
summary-you-got-out = Lograste salir
timeline-again = De nuevo
timeline-boss = Jefe
timeline-hint = Haz clic o arrastra para ir adonde quieras. Izquierda y derecha saltan 5 segundos.
timeline-clip = Clip
    .hint = Guarda en video los 15 segundos previos a este momento.
timeline-clock = { $time } de { $end } · { $speed }×
timeline-diverges = Deja de ser exacta a partir del segundo { $second }
timeline-faster = Acelerar
timeline-hit = Golpe
timeline-last-mark = < Marca
    .hint = Hasta justo antes del último piso, jefe o golpe.
timeline-next-mark = Marca >
    .hint = Hasta justo antes del próximo piso, jefe o golpe.
timeline-pause = Pausa
timeline-play = Ver
timeline-slower = Frenar
timeline-step = Paso
    .hint = Un sesentavo de segundo.
timeline-take-over = Jugar aquí
    .hint = Toma el control desde aquí, como práctica. No cuenta para nada.
title-play-over-save-hint = Una partida nueva. La guardada pasa al historial, donde podrás retomarla.
title-daily-best =
    Tu récord: { $result } · { $time } · { $kills ->
        [one] { $kills } baja
       *[other] { $kills } bajas
    }
title-daily-run = Partida diaria
    .hint = Cada día, una mazmorra, un personaje y una variante, iguales para todos.
title-date-in-utc = Fecha (UTC)
title-gatehouse = Portería
    .hint = Visita a quienes has liberado.
title-mods = Mods
    .hint = Activa, desactiva y ordena los mods.
title-play-hint = Una sola vida, en una mazmorra que nadie ha visto.
title-play-daily = Jugar
    .hint = Con todo desbloqueado y sin mods, tantas veces como quieras.
title-play-a-seed = Jugar semilla
    .hint = La misma semilla da a todos la misma mazmorra.
title-records = Registros
    .hint = Tus partidas y sus repeticiones, el códice y las hazañas.
title-saved-run = { $characters } · { $level }, piso { $floor } · { $time }
title-settings = Ajustes
    .hint = Sonido, imagen, controles y ayudas.
title-tagline = La sala es un arma.
title-twist = Variante
title-no-daily-result = Aún no tienes resultado de hoy.
typing-done = Listo
typing-erase = Borrar
typing-paste = Pegar
typing-relay = Repetidor
typing-seed = Semilla
typing-relay-placeholder = Por ejemplo, https://relay.example.org
typing-seed-placeholder = Escribe un número o palabras
typing-name-placeholder = Si no pones uno, usas el de tu personaje

## In play

boss-staggered = ¡Se tambalea!
card-floor = Piso { $floor } de { $floors }
chain-beam = haz
chain-blast = explosión
chain-crush = aplastón
chain-fall = caída
chain-kick = patada
chain-slam = choque
clip-recording-kept = { $cause }. La grabación se conserva en { $path }
errors-more-skipped = Y { $more } más, que verás con `microrogue check`.
errors-content-reloaded = Contenido recargado
errors-more = Y { $count } más.
errors-rebuild-this-floor = Regenerar este piso
errors-footer = Hasta que se corrija, sigue el último contenido válido.
errors-mod-left-out = Se omite el mod «{ $name }»
hud-fallen-stand-by-them = Cayó: ponte a su lado
hud-fallen-wait-for-help = Caíste: espera ayuda
hud-plug-in-a-gamepad = Conecta un mando
item-artefact = Artefacto
item-capstone = Cumbre
item-comparison = { $stat } { $new } (ahora { $old })
item-contract = Contrato
item-curse = Maldición
item-recharge = Salas para recargarse: { $rooms }
item-relic =
    { $rarity ->
       *[common] Reliquia común
        [uncommon] Reliquia inusual
        [rare] Reliquia rara
    }
item-scroll =
    { $rarity ->
       *[common] Pergamino común
        [uncommon] Pergamino inusual
        [rare] Pergamino raro
    }
item-unknown-pair = Algo pasa al combinarse con: { $other }.
item-tag-capstone = { $tag }: tendrías { $count }, y con ello su reliquia cumbre
item-tag-count = { $tag }: tendrías { $count }
item-weapon =
    { $rarity ->
       *[common] Arma común
        [uncommon] Arma inusual
        [rare] Arma rara
    }
item-known-pair = Con «{ $other }»: { $name }. { $about }
item-dropped = Soltarías: { $name }.
map-arena = Arena
map-boss = Jefe
map-drag = Arrastrar, { $walk }
map-locked-note = No puedes viajar con las puertas cerradas
map-not-yet-seen = Sin explorar
map-pan = Mover
map-travel-note = Elige una sala despejada para ir a ella
map-secret = Secreto
map-shop = Tienda
map-travel = Viajar
map-treasure = Tesoro
map-visited = Visitada
map-you-are-here = Estás aquí
map-zoom = Zoom
minimap-ghost = Fantasma: piso { $floor }
minimap-ghost-ended = Fantasma: piso { $floor }, { $time }
minimap-practice = PRÁCTICA
online-away = { $name } (ausente)
speech-next = Seguir
stairs-rich-in = Abunda en
stairs-win = La partida termina aquí, con victoria.
stairs-the-way-out = La salida
stat-reach = Alcance
trade-fuse = «{ $first }» y «{ $second }» se fundirían en «{ $result }».
trade-dip = Es para el arma que empuñas: { $name }.
trade-sell =
    { $weapon }: { $coins ->
        [one] { $coins } moneda
       *[other] { $coins } monedas
    }.
trade-choice = Si eliges esto, lo demás desaparece.
trade-nothing-to-pawn = No tienes reliquias que empeñar.
trade-nothing-to-sell = No tienes ninguna.
trade-nothing-to-fuse = Necesitas dos reliquias de un estilo.
trade-pawn = Entregarías: { $name }.
tutorial-roll-through-shots = Rueda entre los disparos

## Online

online-relay-hint = El anfitrión necesita uno para amigos de otras redes.
online-code-hint = Cualquiera que lo tenga puede unirse.
online-asks-to-join = pide unirse
online-request-notice = { $name } pide unirse. Responde en Jugadores, en el menú de pausa.
online-calling-the-host = Llamando al anfitrión…
online-copy-the-code = Copiar el código
online-fetching-the-hosts-mods = Recibiendo los mods del anfitrión…
online-running-note = Tus amigos pueden unirse entre combates.
online-has-joined = { $name } se ha unido.
online-host = Crear
    .hint = Abre una partida y envía el código a tus amigos.
online-host-the-saved-run = Abrir partida guardada
    .hint = Quien elija un personaje de esa partida lo recupera.
online-players-here-hint = Cuántos juegan en este equipo.
online-is-getting-your-mods = está recibiendo tus mods
online-join = Unirse
    .hint = Pega el código de un amigo o elige una partida de tu red.
online-join-again = Reconectar
online-leave = Salir
online-let-in = Admitir
online-mods-offered =
    Tus mods no son los del anfitrión, que juega con { $mods }{ $kilobytes ->
        [0] .
       *[other] { " " }({ $kilobytes } kB).
    }
online-name = Nombre: { $player_name }
online-new-run = Otra partida
    .hint = Con todos los que se queden.
online-new-run-as-guest = Otra partida
    .hint = Quédate aquí y el anfitrión la iniciará.
online-new-run-without-host = Otra partida
    .hint = El anfitrión se ha ido.
online-none-found = Aún no se han encontrado partidas.
online-no-mods = cero mods
online-on-your-network = En tu red
online-heading = En línea
online-online-game = Partida en línea
online-other-content = Tu contenido no es el del anfitrión, que juega con { $mods }. Ambos necesitan los mismos archivos.
online-other-version = El anfitrión tiene la versión { $version } del juego. Ambos necesitan la misma.
online-paste-a-code = Pegar un código
    .hint = Copia antes el código que te envió el anfitrión.
online-paused = En pausa
online-play-with-them = Jugar con ellos
    .hint = Solo para esta partida. No se instala nada.
online-players = Jugadores
    .hint = El juego solo se pausa mientras todos tienen un menú abierto.
online-players-here = Jugadores aquí: { $size }
online-refuse = Rechazar
online-relay-none = Repetidor: no
online-relay-set = Repetidor: sí
online-remove = Expulsar
online-named-game = Partida de { $host }
online-lobby-note = Envía el código a tus amigos. Los de tu red también verán la partida en Unirse.
online-somebodys-game = Partida de alguien
online-start = Empezar
    .hint = Los demás aún pueden unirse entre combates.
online-wrong-code = Ese código no es de esta partida. Pide al anfitrión que lo reenvíe.
online-not-a-code = Eso no es un código de partida. Cópialo entero, desde «microrogue».
online-full = La partida está llena.
online-no-answer = El anfitrión no respondió. Revisa el código y tu firewall. Si no estás en su misma red, el anfitrión necesita un repetidor.
online-removed = El anfitrión no te quiere en esta partida.
online-awaiting-consent = Se ha pedido al anfitrión que te admita.
online-host-left = El anfitrión se ha ido. Si había una partida en curso, ahora es tu partida guardada.
online-found-hint = Se pedirá al anfitrión que te admita.
online-unknown-character = Ese personaje no existe en el juego del anfitrión.
online-network-error = No se puede usar la red: { $cause }.
online-the-others-play-on = Los demás siguen jugando
online-not-a-relay = El repetidor no es una dirección como https://relay.example.org.
online-these-mods = estos mods: { $names }
online-these-mods-and-more = estos mods: { $names } y { $more } más
online-name-hint = El nombre que ven los demás.
online-joins-after-fight = { $name } se unirá tras este combate.
online-waiting = Estás dentro. Jugarás cuando el anfitrión empiece o termine el combate.
online-too-slow = Tu conexión frenaba la partida y los demás siguieron. Reconéctate para recuperar tu personaje.
online-your-game = Tu partida
online-broken-protocol = Tu juego y el del anfitrión no se entienden. Comprueba que sean de la misma versión.

## Files

clip-no-recording = Los clips se guardan de una partida o una repetición.
clip-saving = Guardando un clip de los últimos 15 segundos.
clip-failed = El clip no se ha guardado: { $error }.
clip-saved = Clip guardado en { $path }.
clip-busy = Aún se está guardando el último clip.
clip-no-data-folder = No hay carpeta de datos donde guardar un clip.
errors-start-footer = El juego arrancará cuando esto se corrija.
file-broken-built-in = la partida diaria necesita el contenido original, que tiene errores
file-writer-panicked = Un archivo no se ha escrito por un error del juego.
file-cannot-be-read = no se puede leer: { $cause }
file-cannot-be-written = no se puede escribir en { $path }: { $cause }
file-folder-in-use = otra copia del juego está usando { $folder }
file-is-damaged = tiene daños: { $cause }
file-is-newer = es de una versión más reciente del juego
file-invalid-state = No se pudo volver a leer, porque { $cause }.
file-set-aside = Se ha apartado como { $path }.
file-left-alone = Se deja como está y no se guardará nada encima.
file-floor-too-large = Su piso es demasiado grande para guardarlo.
file-more = { $more } más
file-missing-content = Ya no figura en el contenido: { $names }.
file-save-backed-up = Si repones ese contenido, la partida lo recupera. El guardado original se conserva en { $path }.
file-pruned = La grabación de esa partida ya se borró.
file-the-recording = La grabación { $cause }.
file-not-saved = La partida no se ha guardado; vale el último guardado. { $cause }
file-save-archived = La partida guardada está ahora en Registros, Historial.
file-save-not-archived = La partida guardada no se puede mover, así que se queda, y esta no se guarda.
file-recording-split = La grabación de esta partida no cabe en un archivo. La parte anterior está en { $path }.
mods-nothing-was-installed = No se instaló nada: { $error }.
mods-installed = El mod «{ $name }» está instalado. Aparece en Mods.
notice-not-watching = No se detectarán cambios en los archivos: { $cause }
notice-quit-again = { $error } Vuelve a salir para cerrar de todos modos.
notice-not-saving = Las partidas no se guardarán, porque { $error }.
notice-default-settings = { $notice } Se usan los ajustes predeterminados.
notice-no-ghost = No hay fantasma al que retar: { $error }
notice-reload-refused = Esta partida conserva su contenido ({ $cause }). Los cambios llegarán con una partida nueva.
notice-bad-seed = Esta semilla no se puede jugar: nombra un desafío o un peldaño de Arreglos que este juego no tiene.
notice-level-replaced = El nivel `{ $level }` no se puede construir ({ $cause }), así que este es uno del juego: { $substitute }.
notice-level-empty = El nivel `{ $level }` no se puede construir ({ $cause }), así que esta es una sala vacía.

damage-header = no se puede leer su cabecera
damage-cut-short = le falta el final
damage-no-last-snapshot = no termina con una instantánea
damage-not-a-recording = no empieza como una grabación
damage-empty = no contiene nada
damage-altered = se ha recortado o alterado
damage-trailer = su cierre tiene cifras imposibles
damage-too-large = ocupa más de { $megabytes } MB
damage-cannot-unpack = no se puede descomprimir ({ $error })
damage-unpacks-too-large = al descomprimirse ocupa más de { $megabytes } MB
damage-entry = no se puede leer su entrada { $entry }
damage-snapshots-disagree = sus instantáneas no cuadran con sus tics
damage-no-first-snapshot = no empieza con una instantánea
damage-too-many-snapshots = tiene demasiadas instantáneas
damage-line = línea { $line }: { $error }
damage-state = no se puede leer su estado: { $error }
damage-newer = es de una versión más reciente del juego
damage-impossible = contiene algo imposible ({ $detail })
damage-missing = no existe `{ $name }` ({ $kind })
