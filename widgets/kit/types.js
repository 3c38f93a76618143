/**
 * What a renderer is given and what it provides. Types only: nothing here runs.
 *
 * @typedef {object} Clock Seconds still to run. The shell counts them down and redraws as it does.
 * @property {boolean} timed
 * @property {boolean} paused moves are refused
 * @property {boolean} running bots and countdowns are going
 * @property {boolean} started false while a new table waits for its Start button
 * @property {number} hold until anyone may move
 * @property {number|null} left until defaults are played
 * @property {number|null} limit what `left` started from, after the hold
 * @property {boolean} fixed a pause in which passes are kept back
 * @property {number[]} locked until each seat may move again
 * @property {number|null} game_left until the game's time limit
 *
 * @typedef {{step: number, kind: string, seat: number|null, words: string, facts: Record<string, any>}} GameEvent
 *   `sentence` in words.js fills it in
 * @typedef {{words: string, facts?: Record<string, any>, seat?: number|null}} Refusal
 *
 * @typedef {object} State The dealer's `Screen`, and what the host adds to it.
 * @property {string} game
 * @property {string} title
 * @property {string} about
 * @property {number|null} seat whose view this is; null for a spectator, or behind the curtain
 * @property {number[]} seats the seats of the people at this screen
 * @property {{name: string, bot: string|null, you: boolean}[]} players `you` is addressed, not named.
 *   A renderer gets the names as they are to be shown.
 * @property {any} view the game's view; the events in its `log`, if it has one, are read out
 * @property {any} props what the game's `Spec.props` adds for drawing
 * @property {object|null} armed the move that this seat has sent ahead of time
 * @property {object[]} moves this seat's legal moves
 * @property {number[]} to_move
 * @property {boolean} passed this seat's pass is being kept until the fixed pause ends
 * @property {boolean} over
 * @property {number[]} winners
 * @property {number} step moves made so far
 * @property {number|string} deal changes when another game is dealt or opened
 * @property {Clock} clock
 * @property {any} debrief null until a moment after the end
 * @property {{at: number, of: number}|null} replay set while stepping through; nobody can move
 * @property {boolean} [unfinished] on one's own screen: the game has begun, and has not ended
 * @property {boolean} local a table on one's own screen, which can be paused, saved and dealt again
 * @property {boolean} [hurry] bots are moving fast
 * @property {string|null} [fault] the latest mistake of someone's own bot or rules
 * @property {{moves: number}|null} [offer] an earlier game, which the player may carry on with
 *
 * @typedef {object} Table
 * @property {(move: object, seat?: number) => void} play move for `state.seat`, or another of `state.seats`
 * @property {(seat: number|null) => void} look on a shared screen, show this hand or draw the curtain
 * @property {(message: object) => void} send any other message to the host; `{type: "pause", paused: false}` starts a local table
 * @property {Record<string, any>} ui the renderer's own scratch state, emptied for each deal
 * @property {(changes?: object) => void} set merge changes into `ui`, and redraw
 * @property {(text: string) => void} notify show a short notice
 * @property {(text: string) => void} announce say something to screen readers only
 * @property {() => void} showTop scroll back up, when one long screen gives way to another
 * @property {HTMLElement} root
 * @property {number} width of the root, in pixels
 * @property {number} room the height that the game may take with no scrolling; `--cg-room` in a style sheet
 *
 * @typedef {object} Beat A few seconds of a demonstration.
 * @property {number} screen which of the states that the game's `Spec.rehearsal` gave
 * @property {string} at a selector, of what is pointed at
 * @property {string} words
 * @property {boolean} [taps] it is pressed at the beat's end
 *
 * @typedef {object} Renderer What `widgets/games/NAME/index.js` exports as `game`.
 * @property {(state: State, table: Table) => any} draw
 * @property {(state: State) => any} howTo
 * @property {(state: State, previous: State|null, table: Table) => void} [before] a new state is about to be drawn
 * @property {(state: State, previous: State|null, table: Table) => void} [after] it is drawn: animate here
 * @property {(event: KeyboardEvent, state: State, table: Table) => boolean} [key] true if the key was used. A held key comes once.
 * @property {(refusal: Refusal, state: State, table: Table) => boolean} [refused] true if it shows the refusal itself
 * @property {(state: State, table: Table) => any} [paused] replaces the shell's Start or Resume banner
 * @property {(state: State, table: Table) => import("./cues/pointer.js").Pointer|null} [firstTurn] what a new player does now
 * @property {(states: State[]) => Beat[]} [demonstration] one turn, for the class's screen
 * @property {(state: State, previous: State) => import("./cues/moment.js").Moment|null} [moment] what must not be missed of a move
 * @property {import("./cues/moment.js").Moment} [finale] for the class's screen, once a lesson's game has run its course
 * @property {(name: string) => any} [art] the picture on a card of the class's screen
 * @property {() => HTMLElement} [lobby] something to do while waiting for the teacher
 * @property {(state: State) => boolean} [bare] true to leave the host's tools out of the title bar
 * @property {boolean} [hurry] offer the "Fast bots" switch
 */
export {};
