-- Allocation: one binary tree of depth SIZE stays alive while eight smaller ones come and go.
local Leaf = {}
Leaf.__index = Leaf
function Leaf:total() return self.value end

local Branch = {}
Branch.__index = Branch
function Branch:total() return self.value + self.left:total() + self.right:total() end

local function grow(depth)
  if depth == 0 then return setmetatable({ value = 1 }, Leaf) end
  return setmetatable({ value = depth, left = grow(depth - 1), right = grow(depth - 1) }, Branch)
end

local size = tonumber(arg[1])
local kept = grow(size)
local checksum = 0
for _ = 1, 8 do checksum = checksum + grow(size - 2):total() end
print(checksum + kept:total())
