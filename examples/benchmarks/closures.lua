-- map, filter, sum and sort with closures: SIZE rounds over a hundred products.
local function map(list, transform)
  local result = {}
  for i, element in ipairs(list) do result[i] = transform(element) end
  return result
end

local function filter(list, condition)
  local result = {}
  for _, element in ipairs(list) do
    if condition(element) then result[#result + 1] = element end
  end
  return result
end

local function sum(list, transform)
  local total = 0
  for _, element in ipairs(list) do
    total = total + (transform and transform(element) or element)
  end
  return total
end

local function sorted_by(list, before)
  local copy = table.move(list, 1, #list, 1, {})
  table.sort(copy, before)
  return copy
end

local products = {}
for n = 1, 100 do products[n] = { price = n * 7919 % 1009, stock = n % 9 } end

local checksum = 0
for round = 1, tonumber(arg[1]) do
  local available = filter(products, function(product) return product.stock > round % 4 end)
  local values = map(available, function(product) return product.price * round % 1013 end)
  local sorted = sorted_by(values, function(a, b) return a < b end)
  checksum = checksum + sum(available, function(product) return product.stock end) + sum(values) + sorted[11]
end
print(checksum)
