/** The events behind a game, and their handlers. Tests use it to press keys and to let time pass. */
object io {
  var eventQueue = []
  var eventHandlers = new Dictionary()
  var timeHandlers = new Dictionary()
  var currentTime = 0
  var exceptionHandler = { e => }
  var domainExceptionHandler = { e => }

  /** Runs one frame as if the clock read that time: queued events, then timers, then collisions. */
  method flushEvents(time) {
    const events = eventQueue
    handlers.noteRunning(null, null)
    eventQueue = []
    inline.each(events, { event => handlers.runAll(eventHandlers, event) })
    timers.runAll(timeHandlers, time)
    collisions.runAll()
    handlers.noteRunning(null, null)
    currentTime = time
  }

  /** Runs a block, and hands what it throws to one of the two exception handlers. */
  method runHandler(handler) {
    try { handler.apply() } catch exception { handlers.recover(exception) }
  }

  /** Forgets every handler of events, time and collisions. */
  method clear() {
    eventHandlers = new Dictionary()
    timeHandlers = new Dictionary()
    collisions.clear()
  }

  /** Does nothing: the board opens by itself after game.start(). */
  method serve() { }

  /** Adds an event to the next frame. Pressing A is ["keypress", "KeyA"], and letting it go ["keyrelease", "KeyA"]. */
  method queueEvent(event) { eventQueue.add(event) }
  /** The events that wait for the next frame. */
  method eventQueue() = eventQueue
  /** Replaces the events that wait for the next frame. */
  method eventQueue(events) { eventQueue = events }

  /** A dictionary of each event's handlers. */
  method eventHandlers() = eventHandlers
  /** The list of an event's handlers. */
  method eventHandlersFor(event) = handlers.listIn(eventHandlers, event)
  /** Runs a block whenever an event comes. */
  method addEventHandler(event, handler) { self.eventHandlersFor(event).add(handler) }
  /** Forgets an event's handlers. */
  method removeEventHandler(event) { eventHandlers.remove(event) }

  /** A dictionary of the time handlers under each name. */
  method timeHandlers() = timeHandlers
  /** The list of the time handlers under a name. */
  method timeHandlers(name) = handlers.listIn(timeHandlers, name)
  /** Applies a block to the time, at each frame. */
  method addTimeHandler(name, handler) { self.timeHandlers(name).add(handler) }
  /** Forgets the time handlers under a name. */
  method removeTimeHandler(name) { timeHandlers.remove(name) }
  /** Whether there is a timer with a name. */
  method containsTimeEvent(name) = timeHandlers.containsKey(name)

  /** A dictionary of the collision handlers under each visual's identity(). */
  method collitionHandlers() = collisions.all()
  /** The list of the collision handlers under a visual's identity(). */
  method collitionHandlersFor(identity) = collisions.under(identity)
  /** Runs a block at each frame, after the timers. */
  method addCollitionHandler(identity, handler) { self.collitionHandlersFor(identity).add(handler) }
  /** Forgets the collision handlers under a visual's identity(). */
  method removeCollitionHandler(identity) { collisions.remove(identity) }

  /** The time of the last frame that ended, in milliseconds. */
  method currentTime() = currentTime
  /** Sets the clock without running a frame. */
  method currentTime(time) { currentTime = time }

  /** The block applied to a DomainException that a handler throws. */
  method domainExceptionHandler() = domainExceptionHandler
  /** Sets the block applied to a DomainException that a handler throws. */
  method domainExceptionHandler(block) { domainExceptionHandler = block }
  /** The block applied to any other exception that a handler throws. */
  method exceptionHandler() = exceptionHandler
  /** Sets the block applied to any other exception that a handler throws. */
  method exceptionHandler(block) { exceptionHandler = block }
}
