-- A game: SIZE frames of a hundred visuals that move on a timer and count their collisions.
local visuals, timers, collision_handlers = {}, {}, {}

local function frame(time)
  for _, timer in ipairs(timers) do
    if time >= timer.due then
      timer.due = time + timer.interval
      timer.action()
    end
  end
  for _, handler in ipairs(collision_handlers) do
    local visual = handler.visual
    local x, y = visual.position.x, visual.position.y
    for _, other in ipairs(visuals) do
      if other ~= visual and other.position.x == x and other.position.y == y then handler.action(other) end
    end
  end
end

local Ball = {}
Ball.__index = Ball

function Ball:move()
  self.position = { x = (self.position.x + self.dx) % 20, y = (self.position.y + self.dy) % 15 }
end

function Ball:bump() self.bumps = self.bumps + 1 end

for n = 0, 99 do
  local position = { x = n % 20, y = n * 7 % 15 }
  local ball = setmetatable({ position = position, bumps = 0, dx = n % 3 - 1, dy = n % 5 - 2 }, Ball)
  table.insert(visuals, ball)
  table.insert(collision_handlers, { visual = ball, action = function() ball:bump() end })
end

table.insert(timers, {
  interval = 10,
  due = 10,
  action = function()
    for _, ball in ipairs(visuals) do ball:move() end
  end,
})

for n = 1, tonumber(arg[1]) do frame(n * 17) end

local checksum = 0
for _, ball in ipairs(visuals) do
  checksum = checksum + ball.bumps * 1000 + ball.position.x + ball.position.y
end
print(checksum)
