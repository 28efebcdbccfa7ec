// Timers count from the last frame that ended.
const log = []
const frameAt = { time =>
  log.clear()
  game.flushEvents(time)
  log.join(" ")
}

// One that is behind catches up, a run each frame. A handler sees the previous frame's time.
game.onTick(100, "clock", { log.add(game.currentTime()) })
[99, 250, 251, 252, 300].map(frameAt) // => ["", "99", "250", "", "252"]
game.removeTickEvent("clock")
frameAt.apply(1000) // => ""

// A scheduled block runs once, even if it fails.
game.schedule(10, {
  log.add("once");
  game.error("no")
})
[1009, 1010, 1020].map(frameAt) // => ["", "once", ""]
io.timeHandlers().size()        // => 0

// Blocks from one place in the source are different blocks. The very same block is scheduled once at a time.
2.times { n => game.schedule(n * 2, { game.currentTime() }) }
io.timeHandlers().size() // => 2
const again = { log.add("again") }
game.schedule(0, again)
game.schedule(5, again)
[1020, 1025].map(frameAt) // => ["again", ""]

// Those due in one frame go in an order that follows from their names.
["zeta", "alfa", "mover enemigo", "b", "a", "gravedad", "spawn"].forEach { name =>
  game.onTick(10, name, { log.add(name) })
}
frameAt.apply(1035) // => "alfa a spawn b mover enemigo zeta gravedad"

// A scheduled block goes after the names that come early, and before those that come late.
game.clear()
["mover", "a"].forEach { name => game.onTick(0, name, { log.add(name) }) }
game.schedule(0, { log.add("scheduled") })
frameAt.apply(1035) // => "a scheduled mover"

// A timer removed in mid-frame doesn't run, and one added for a later turn does.
game.clear()
game.onTick(10, "a", {
  log.add("a");
  game.removeTickEvent("b");
  game.onTick(0, "c", { log.add("c") })
})
game.onTick(10, "b", { log.add("b") })
frameAt.apply(1045) // => "a c"

// Clearing in mid-frame takes hold from the next one.
game.clear()
game.onTick(10, "a", {
  log.add("a");
  game.clear()
})
game.onTick(10, "b", { log.add("b") })
[1055, 1060].map(frameAt) // => ["a b", ""]

const tick = game.tick(100, { log.add("tick") }, true)
tick.isRunning() // => false
tick.start()
log                       // => ["tick"]
tick.start()              // throws: This tick is already started.
[1159, 1160].map(frameAt) // => ["", "tick"]
tick.interval(5)
[1164, 1165].map(frameAt) // => ["", "tick"]
tick.stop()
tick.stop()
frameAt.apply(2000)        // => ""
game.tick(0.5, { }, false) // throws: Interval must be higher than zero.
