-- Decimal arithmetic in a loop: the total of SIZE invoices.
local total = 0
for invoice = 1, tonumber(arg[1]) do
  local price = invoice % 100 * 0.37 + 1.99
  local discounted = price - price / 10
  total = total + (discounted * 1.21 + 0.35)
end
print(math.floor(total + 0.5))
