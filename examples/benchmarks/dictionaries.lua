-- Tables with string and number keys: SIZE sales, tallied by customer and by product.
local customers = {}
for n = 1, 200 do customers[n] = "customer" .. n end

local spent, sold = {}, {}
for sale = 1, tonumber(arg[1]) do
  local customer = customers[sale * 31 % 200 + 1]
  local product = sale * 7919 % 5003
  spent[customer] = (spent[customer] or 0) + product
  sold[product] = (sold[product] or 0) + 1
  if sale % 5 == 0 then sold[product * 3 % 5003] = nil end
end

local most, checksum = 0, 0
for _, amount in pairs(spent) do
  most = math.max(most, amount)
  checksum = checksum + 1
end
for product, units in pairs(sold) do checksum = checksum + product * units end
print(checksum + most)
