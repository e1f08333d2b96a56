### The interface in English. A button's `hint` shows under the page while it has the focus.
### The English of the content is in its RON files.

## General

language-name = English
language-unknown = There is no language “{ $code }”. There are: { $known }.
list-and = { $first } and { $last }
cause-player = player
cause-pit = pit
cause-slam = slam
assist-speed = { $percent }% speed
assist-hearts = { $count ->
        [one] +{ $count } heart
       *[other] +{ $count } hearts
    }
result-won = Got out
result-killed = Fell to { $killer }, floor { $floor }
result-unfinished = Unfinished, floor { $floor }
result-crashed = Cut off by a crash, floor { $floor }
daily-share = MicroRogue daily { $date } · { $characters } · { $result } · { $time } · { $kills ->
        [one] { $kills } kill
       *[other] { $kills } kills
    }
notice-stairs-added = Floor { $floor } had no way down, so one has been opened in its goal room.
notice-fight-ended = The fight in room { $room } of floor { $floor } could not be won, so it has been ended.
notice-enemies-left = Left: { $ids }.
notice-crashed = The game stopped unexpectedly. Continue goes on from its last save, and the recording up to the end is { $path }.
back = Back
more = More
move = Move
play = Play
continue = Continue
quit = Quit
daily-run = Daily run
character = Character
copied = Copied
copy-your-best = Copy your best
share-hint = A line of text to share.
play-together = Play together
your-name = Your name
no-repairs = No repairs
repairs = Repairs { $repairs }
new-run = New run
title = Title
settings = Settings
aim = Aim
time = Time
kills = Kills
assists = Assists
none = None
copy-the-seed = Copy the seed
records = Records
history = History
floor = Floor
mods = Mods
gamepads = Gamepads
keys-and-buttons = Keys and buttons
click = Click
wheel = Wheel
close = Close
kick = Kick
fire = Fire
join = Join

## Keys and buttons. One that has no message here goes by what is printed on it.

key-numpad = Num { $key }
key-escape = Esc
key-enter = Enter
key-space = Space
key-tab = Tab
key-backspace = Backspace
key-capslock = Caps Lock
key-arrowup = Up
key-arrowdown = Down
key-arrowleft = Left
key-arrowright = Right
key-shiftleft = Left Shift
key-shiftright = Right Shift
key-controlleft = Left Ctrl
key-controlright = Right Ctrl
key-altleft = Left Alt
key-altright = Right Alt
key-superleft = Left Super
key-superright = Right Super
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
pad-cross = Cross
pad-circle = Circle
pad-square = Square
pad-triangle = Triangle
pad-l-stick = L stick
pad-r-stick = R stick
pad-view = View
pad-menu = Menu
pad-guide = Guide
pad-minus = Minus
pad-plus = Plus
pad-dpadup = Pad Up
pad-dpaddown = Pad Down
pad-dpadleft = Pad Left
pad-dpadright = Pad Right
input-hold = Hold { $name }
input-mouse = Mouse
input-right-click = Right click
input-mid-click = Mid click
input-mouse-button = Mouse { $number }
input-mouse-back = Mouse back
input-mouse-forward = Mouse forward
input-right-stick = Right stick
input-left-stick = Left stick

## Actions

action-up = Move up
action-left = Move left
action-down = Move down
action-right = Move right
action-fire-up = Fire up
action-fire-left = Fire left
action-fire-down = Fire down
action-fire-right = Fire right
action-fire = Fire
action-roll = Roll
action-kick = Kick
action-use = Grab, talk
action-drop = Drop
action-swap = Swap
action-reload = Reload
action-scroll = Read scroll
action-ping = Ping
action-map = Map
action-pause = Pause

## Settings

setting-volume = Volume
    .hint = How loud music and effects are together.
setting-music = Music
    .hint = It swells in a fight.
setting-effects = Effects
    .hint = Shots, blows, voices and the sounds of the room.
setting-full-screen = Full screen
    .hint = Fills the screen that the window is on.
setting-vertical-sync = Vertical sync
    .hint = Stops tearing. Without it the controls answer a little sooner.
setting-quality = Quality
    .hint = Automatic suits your graphics card. Low needs none.
setting-brightness = Brightness
    .hint = Raise it if dark rooms are hard to read.
setting-interface-scale = Interface scale
    .hint = The size of text, menus, hearts and the map.
setting-shake = Shake
    .hint = At zero the camera never shakes.
setting-hit-pause = Hit pause
    .hint = The picture freezes for an instant on a heavy hit.
setting-flashes = Flashes
    .hint = Reduced, blasts and hits are dimmer, and the whole screen never jumps in brightness.
setting-high-contrast-shots = High-contrast shots
    .hint = Rings enemy shots in white and black, and dims your own.
setting-fire = Fire
    .hint = With toggle, one press starts firing and the next stops.
setting-aim-assist = Aim assist
    .hint = On a gamepad, your aim settles on an enemy close to it.
setting-rumble = Rumble
    .hint = A gamepad shakes when you are hit, and near a blast.
setting-swap-sticks = Swap sticks
    .hint = Aim with the left stick, and walk with the right.
setting-dead-zone = Dead zone
    .hint = How far a stick moves before it counts. Raise it if you drift.
setting-game-speed = Game speed
    .hint = Slows everything alike. It takes effect at once, and shows in the run's summary.
setting-extra-hearts = Extra hearts
    .hint = They are yours at once, and show in the run's summary.
value-off = Off
value-on = On
value-full = Full
value-reduced = Reduced
value-hold = Hold
value-toggle = Toggle
value-automatic = Automatic
value-low = Low
value-medium = Medium
value-high = High
settings-language = Language: { $name }
    .hint = The translations are model-translated. A mod can add a language.
settings-system-language = Language: the system’s
gamepad-ignored = { $name }: ignored
    .hint = Choose it to use this device again.
gamepad-in-use = { $name }: in use
    .hint = Choose it to ignore this device, and any other of the same model.
settings-sound = Sound
settings-picture = Picture
settings-controls = Controls
settings-keys-and-buttons = Keys and buttons
    .hint = Bind any action to another key or button.
settings-gamepads = Gamepads
    .hint = See what is connected, and ignore a device.
gamepad-none = No gamepad is connected.
settings-key = Key
settings-or = Or
settings-gamepad = Gamepad
rebind-pad-hint = Press a gamepad button, or wait to leave it as it is.
rebind-second-hint = Press a key or a mouse button. The same one again clears it.
rebind-first-hint = Press a key or a mouse button. Esc leaves it as it is.
rebind-conflict = { $binding_name } is also bound to: { $label }. It will do both.
settings-reset-all = Reset all

## Menus

codex-enemies = Enemies
codex-enemy = { $name }, { $health } health. { $about }
codex-heading = { $tab }: { $known } of { $total }
codex-not-yet-found = Not yet found
codex-half-of-pair = Not yet found. { $name } is half of it.
codex-not-yet-met = Not yet met
codex-pairs = Pairs
codex-relics = Relics
codex-scrolls = Scrolls
codex-tag = { $name }: { $about } Met { $met } of its { $total } items.
codex-tags = Tags
codex-weapons = Weapons
feat-floor = Reach floor { $floor }
feat-kills = { $count ->
        [one] Kill an enemy
       *[other] Kill { $count } enemies
    }
feat-not = Not: { $feat }
feat-progress = { $done } of { $goal }
feat-room-kills = { $count ->
        [one] Kill an enemy with the room
       *[other] Kill { $count } enemies with the room
    }
feat-runs = { $count ->
        [one] Play a run to the end
       *[other] Play { $count } runs to the end
    }
feat-wins = { $count ->
        [one] Get out
       *[other] Get out { $count } times
    }
feats-a-secret = A secret
feats-done = Done
feats-heading = Feats: { $earned } of { $total }
feats-resident-reward = { $name } moves into the gatehouse.
menu-arrows = Arrows
menu-choose = Choose
menu-move = Move
menu-stick = Stick
typing-too-long = This can have at most { $count } characters.
menu-to-unlock = To unlock: { $task }
mods-all-loaded = All of them are loaded now.
mods-overlap = “{ $other }” also changes the { $def }. { $outcome }.
mods-back = Back
    .hint = The save stays as it is.
mods-both-take-effect = Both take effect
mods-by = By
mods-clashes = clashes
mods-earlier = Earlier
mods-go-on-without = Go on without
    .hint = A copy of the save is kept as it was.
mods-has-errors = has errors
mods-cannot-move = It cannot move that way.
mods-from-command-line = It was named on the command line.
mods-later = Later
mods-loads-after = Loads after
mods-open-list = Mods
    .hint = Switch them on, or install them.
mods-needs = Needs
mods-overlaps = overlaps
mods-toggle-hint = Switch it on or off.
mods-other-wins = That one loads later, and wins
mods-missing = These are not loaded: { $names }.
    Without them, whatever they added is gone from the run.
mods-order-note = They load from the top, and a later one wins. Drop a mod's zip on this window to install it.
mods-this-wins = This one loads later, and wins
mods-this-run-has-mods = This run has mods
mods-empty-note = You have no mods. Drop a mod's zip on this window to install it.
online-has-left = { $name } has left.
online-you = you
party-gamepads-hint = All but the first player need a gamepad. Plugged in: { $gamepads }
party-four-players = Four players
party-needs-gamepads = { $count ->
        [one] Plug in one more gamepad
       *[other] Plug in { $count } more gamepads
    }
party-on-this-screen = On this screen
party-three-players = Three players
party-two-players = Two players
party-online-hint = Two to four players, on one screen or online.
party-local-hint = Two to four players on one screen.
party-who-goes-down = Who goes down?
party-whose-turn = Player { $player }: who goes down?
pause-save-hint = Continue goes on from this very moment.
pause-go-to-the-title = Go to the title
pause-unsaved-hint = It is not saved.
pause-archive-hint = It moves to the history, where you can take it up again.
pause-leave-this-run = Leave this run?
pause-paused = Paused
pause-items-note = Pick out anything that you hold to read about it
pause-play-on = Play on
pause-resume = Resume
pause-save-a-clip = Save a clip
pause-save-and-title = Save, and go to the title
pause-save-and-quit = Save and quit
pause-subtitle = { $level } · { $time } · seed { $seed }
pause-clip-hint = The last 15 seconds, as a video. F8 does this at any time.
records-codex = Codex
    .hint = The enemies, items and pairs that you have met, and what is still unknown.
records-date = Date
records-deepest-floor = Deepest floor
records-duration = { $hours } h { $minutes } min
records-empty-note = Each run that you play will be listed here, with its replay.
records-feats = Feats
    .hint = Things to try, and what they unlock: variety, never power.
records-history = History
    .hint = Watch a run again, or take up an unfinished one.
records-is-daily = daily
records-is-kept = kept
records-replay-gone = Its replay has gone. { $retention_note }
records-keep = Keep
records-kept = Kept
records-room-kills = Kills made with the room
records-quickest-win = Quickest win
records-race = Race
    .hint = Play its seed against its ghost.
records-retention = Only the last { $count } replays stay, and those that you keep.
records-runs = Runs played to the end
records-seed = Seed { $seed }
records-take-it-up = Take it up
    .hint = Play on from where you left it.
records-watch = Watch
    .hint = You can take over at any moment.
records-wins = Wins
rules-challenges = Challenges
rules-locked-challenge = To open it: { $task }
rules-locked-rung = To open it, win on rung { $rung } with no challenge.
rules-no-challenge = No challenge
    .hint = Play under other rules.
rules-choose-no-challenge = No challenge
    .hint = The keep as it is.
rules-no-repairs = No repairs
    .hint = The keep as you first found it.
rules-repairs = Repairs
rules-repairs-hint = The keep mends itself, one rung for each win.
rules-earlier-rungs = The rungs before it apply too.
stat-damage = Damage
stat-kick = Kick
stat-rate = Rate
stat-room = Room
stat-speed = Speed
summary-best-chain = Best chain
summary-copy-your-best = Copy your best
    .hint = A line of text to share.
summary-gatehouse = Gatehouse
    .hint = Hear what the others have to say.
summary-hearts = { $count ->
        [one] { $count } heart
       *[other] { $count } hearts
    }
summary-hearts-and-a-half = { $count ->
        [0] ½ heart
       *[other] { $count }½ hearts
    }
summary-hurt-by = Hurt by
summary-kill-counts = { $kills }, { $room } with the room
summary-killed-by = Killed by: { $killer }
summary-nearest-feats = Nearest feats
summary-new = New: { $names }
summary-new-and-more = New: { $names } and { $more } more
summary-remark = { $speaker }: “{ $text }”
summary-retry-the-end = Retry the end
    .hint = The last ten seconds, as practice. It counts for nothing.
summary-seed-hint = { $seed } gives anyone this run.
summary-practice = This was practice, and counts for nothing.
summary-watch-the-best-chain = Watch the best chain
summary-watch-the-end = Watch the end
    .hint = The last ten seconds.
summary-you-died = You died
summary-pit = You fell into a pit.
summary-you-got-out = You got out
timeline-again = Again
timeline-boss = Boss
timeline-hint = Click or drag to go anywhere. Left and right go five seconds.
timeline-clip = Clip
    .hint = Save the 15 seconds before this moment as a video.
timeline-clock = { $time } of { $end } · { $speed }×
timeline-diverges = It no longer plays exactly, from second { $second }
timeline-faster = Faster
timeline-hit = Hit
timeline-last-mark = < Mark
    .hint = To just before the last floor, boss or hit.
timeline-next-mark = Mark >
    .hint = To just before the next floor, boss or hit.
timeline-pause = Pause
timeline-play = Play
timeline-slower = Slower
timeline-step = Step
    .hint = One sixtieth of a second.
timeline-take-over = Take over
    .hint = Play on from here, as practice. It counts for nothing.
title-play-over-save-hint = A new run. The saved one moves to the history, where you can take it up again.
title-daily-best = Your best: { $result } · { $time } · { $kills ->
        [one] { $kills } kill
       *[other] { $kills } kills
    }
title-daily-run = Daily run
    .hint = One dungeon, character and twist a day, the same for everybody.
title-date-in-utc = Date, in UTC
title-gatehouse = Gatehouse
    .hint = Visit those whom you have freed.
title-mods = Mods
    .hint = Switch mods on and off, and put them in order.
title-play-hint = One life, in a dungeon that nobody has seen.
title-play-daily = Play
    .hint = With everything unlocked and no mods, as often as you like.
title-play-a-seed = Play a seed
    .hint = The same seed gives everyone the same dungeon.
title-records = Records
    .hint = Your past runs and their replays, the codex, and feats.
title-saved-run = { $characters } · { $level }, floor { $floor } · { $time }
title-settings = Settings
    .hint = Sound, picture, controls and assists.
title-tagline = The room is a weapon.
title-twist = Twist
title-no-daily-result = You have no result for today yet.
typing-done = Done
typing-erase = Erase
typing-paste = Paste
typing-relay = Relay
typing-seed = Seed
typing-relay-placeholder = Such as https://relay.example.org
typing-seed-placeholder = Type any number or words
typing-name-placeholder = Without one, you go by your character's

## In play

boss-staggered = Staggered!
card-floor = Floor { $floor } of { $floors }
chain-beam = beam
chain-blast = blast
chain-crush = crush
chain-fall = fall
chain-kick = kick
chain-slam = slam
clip-recording-kept = { $cause }. The recording is kept as { $path }
errors-more-skipped = And { $more } more, which `microrogue check` lists.
errors-content-reloaded = Content reloaded
errors-more = And { $count } more.
errors-rebuild-this-floor = Rebuild this floor
errors-footer = The last good content stays until this is fixed.
errors-mod-left-out = The mod “{ $name }” is left out
hud-fallen-stand-by-them = Fallen: stand by them
hud-fallen-wait-for-help = Fallen: wait for help
hud-plug-in-a-gamepad = Plug in a gamepad
item-artefact = Artefact
item-capstone = Capstone
item-comparison = { $stat } { $new } (now { $old })
item-contract = Contract
item-curse = Curse
item-recharge = Rooms to recharge: { $rooms }
item-relic = { $rarity ->
       *[common] Common relic
        [uncommon] Uncommon relic
        [rare] Rare relic
    }
item-scroll = { $rarity ->
       *[common] Common scroll
        [uncommon] Uncommon scroll
        [rare] Rare scroll
    }
item-unknown-pair = Something happens with your { $other }.
item-tag-capstone = { $tag }: you would hold { $count }, which earns its capstone
item-tag-count = { $tag }: you would hold { $count }
item-weapon = { $rarity ->
       *[common] Common weapon
        [uncommon] Uncommon weapon
        [rare] Rare weapon
    }
item-known-pair = With your { $other }: { $name }. { $about }
item-dropped = You would drop your { $name }.
map-arena = Arena
map-boss = Boss
map-drag = Drag, { $walk }
map-locked-note = No travel while the doors are locked
map-not-yet-seen = Not yet seen
map-pan = Pan
map-travel-note = Pick a cleared room to go there
map-secret = Secret
map-shop = Shop
map-travel = Travel
map-treasure = Treasure
map-visited = Visited
map-you-are-here = You are here
map-zoom = Zoom
minimap-ghost = Ghost: on floor { $floor }
minimap-ghost-ended = Ghost: floor { $floor }, { $time }
minimap-practice = PRACTICE
online-away = { $name } (away)
speech-next = Next
stairs-rich-in = Rich in
stairs-win = The run ends here, with a win.
stairs-the-way-out = The way out
stat-reach = Reach
trade-fuse = Your { $first } and { $second } would become { $result }.
trade-dip = It is for the { $name } in your hand.
trade-sell = { $coins ->
        [one] { $coins } coin
       *[other] { $coins } coins
    } for the { $weapon }.
trade-choice = Take this, and the others vanish.
trade-nothing-to-pawn = You have no relic to pawn.
trade-nothing-to-sell = You have none.
trade-nothing-to-fuse = You need two relics of one tag.
trade-pawn = You would give up your { $name }.
tutorial-roll-through-shots = Roll through shots

## Online

online-relay-hint = A host needs one for friends on other networks.
online-code-hint = Anybody who has it can join.
online-asks-to-join = asks to join
online-request-notice = { $name } asks to join. Answer under Players, in the pause menu.
online-calling-the-host = Calling the host…
online-copy-the-code = Copy the code
online-fetching-the-hosts-mods = Fetching the host's mods…
online-running-note = Friends can join between fights.
online-has-joined = { $name } has joined.
online-host = Host
    .hint = Open a game, and send your friends its code.
online-host-the-saved-run = Host the saved run
    .hint = Those who pick a character of that run get it back.
online-players-here-hint = How many play at this machine.
online-is-getting-your-mods = is getting your mods
online-join = Join
    .hint = Paste a friend's code, or pick a game on your network.
online-join-again = Join again
online-leave = Leave
online-let-in = Let in
online-mods-offered = Your mods differ from the host's, who plays with { $mods }{ $kilobytes ->
        [0] .
       *[other] {" "}({ $kilobytes } kB).
    }
online-name = Name: { $player_name }
online-new-run = New run
    .hint = With everybody who stays.
online-new-run-as-guest = New run
    .hint = Stay here, and the host will start it.
online-new-run-without-host = New run
    .hint = The host has gone.
online-none-found = No game has been found yet.
online-no-mods = no mods
online-on-your-network = On your network
online-heading = Online
online-online-game = Online game
online-other-content = Your content differs from the host's, who plays with { $mods }. You both need the same files.
online-other-version = The host has version { $version } of the game. You both need the same one.
online-paste-a-code = Paste a code
    .hint = Copy the code that the host sent you first.
online-paused = Paused
online-play-with-them = Play with them
    .hint = For this game only. Nothing is installed.
online-players = Players
    .hint = The game pauses only while everybody has a menu open.
online-players-here = Players here: { $size }
online-refuse = Refuse
online-relay-none = Relay: none
online-relay-set = Relay: set
online-remove = Remove
online-named-game = { $host }'s game
online-lobby-note = Send the code to your friends. Those on your network also see the game under Join.
online-somebodys-game = Somebody's game
online-start = Start
    .hint = Others can still join between fights.
online-wrong-code = That code is not this game's. Ask the host to send it again.
online-not-a-code = That is not a game's code. Copy all of it, from “microrogue” on.
online-full = The game is full.
online-no-answer = The host did not answer. Check the code and your firewall. If you are not on one network, the host needs a relay.
online-removed = The host does not want you in this game.
online-awaiting-consent = The host has been asked to let you in.
online-host-left = The host has gone. If a run was under way, it is now your save.
online-found-hint = The host will be asked to let you in.
online-unknown-character = The host's game has no such character.
online-network-error = The network cannot be used: { $cause }.
online-the-others-play-on = The others play on
online-not-a-relay = The relay is not an address such as https://relay.example.org.
online-these-mods = these mods: { $names }
online-these-mods-and-more = these mods: { $names }, and { $more } more
online-name-hint = What the others see you as.
online-joins-after-fight = { $name } will join after this fight.
online-waiting = You are in. You play once the host starts, or the fight ends.
online-too-slow = Your connection held the game up, so the others went on. Join again to get your character back.
online-your-game = Your game
online-broken-protocol = Your game and the host's cannot agree. Check that both are the same version.

## Files

clip-no-recording = A clip can be saved of a run or a replay.
clip-saving = Saving a clip of the last 15 seconds.
clip-failed = The clip has not been saved: { $error }.
clip-saved = The clip is saved as { $path }.
clip-busy = The last clip is still being saved.
clip-no-data-folder = There is no data folder to save a clip in.
errors-start-footer = The game starts once this is fixed.
file-broken-built-in = a daily run needs the built-in content, which has errors
file-writer-panicked = A file has not been written, because of a bug in the game.
# This, `file-is-damaged` and `file-is-newer` follow a file's path, or are the cause in `file-the-recording`.
file-cannot-be-read = cannot be read: { $cause }
file-cannot-be-written = { $path } cannot be written: { $cause }
file-folder-in-use = another copy of the game is using { $folder }
file-is-damaged = is damaged: { $cause }
file-is-newer = is from a newer version of the game
file-invalid-state = It could not be read back, as it { $cause }.
file-set-aside = It has been set aside as { $path }.
file-left-alone = It is left as it is, and nothing will be saved over it.
file-floor-too-large = Its floor is too large to be saved.
file-more = { $more } more
file-missing-content = No longer in the content: { $names }.
file-save-backed-up = Put that content back, and the run gets it back. The save as it was is kept as { $path }.
file-pruned = That run's recording has been pruned.
file-the-recording = The recording { $cause }.
file-not-saved = The run has not been saved, and the last save stands. { $cause }
file-save-archived = The run that was saved is now under Records, History.
file-save-not-archived = The saved run cannot be moved, so it stays, and this one is not saved.
file-recording-split = This run's recording is too long for one file. Its earlier part is { $path }.
mods-nothing-was-installed = Nothing was installed: { $error }.
mods-installed = The mod “{ $name }” is installed. It is listed under Mods.
notice-not-watching = Changes to files will not be seen: { $cause }
notice-quit-again = { $error } Quit again to leave all the same.
notice-not-saving = Runs will not be saved, as { $error }.
notice-default-settings = { $notice } The settings are the defaults.
notice-no-ghost = There is no ghost to race: { $error }
notice-reload-refused = This run keeps its content, as { $cause }. A new run will have the changes.
notice-bad-seed = This seed cannot be played: it names a challenge or a rung of Repairs that this game lacks.
notice-level-replaced = The level `{ $level }` cannot be built ({ $cause }), so this is the built-in { $substitute }.
notice-level-empty = The level `{ $level }` cannot be built ({ $cause }), so this is an empty room.

# Each of these is the cause in `file-is-damaged` or `notice-reload-refused`.
damage-header = its header cannot be read
damage-cut-short = it has been cut short
damage-no-last-snapshot = it does not end with a snapshot
damage-not-a-recording = it does not begin as a recording does
damage-empty = it is empty
damage-altered = it has been cut short or altered
damage-trailer = its trailer has impossible counts
damage-too-large = it is over { $megabytes } MB
damage-cannot-unpack = it cannot be unpacked ({ $error })
damage-unpacks-too-large = it unpacks to over { $megabytes } MB
damage-entry = its entry { $entry } cannot be read
damage-snapshots-disagree = its snapshots do not agree with its ticks
damage-no-first-snapshot = it does not begin with a snapshot
damage-too-many-snapshots = it has too many snapshots
damage-line = line { $line }: { $error }
damage-state = its state cannot be read: { $error }
damage-newer = it is from a newer version of the game
damage-impossible = it holds { $detail }
damage-missing = there is no { $kind } called `{ $name }`
