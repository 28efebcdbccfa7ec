-- Errors: SIZE withdrawals, of which about half are refused two calls down and caught.
local Account = {}
Account.__index = Account

function Account:deposit(amount) self.balance = self.balance + amount end

function Account:withdraw(amount)
  self:check_funds(amount)
  self.balance = self.balance - amount
end

function Account:check_funds(amount)
  if amount > self.balance then error({ message = "not enough funds" }) end
end

local account = setmetatable({ balance = 0 }, Account)
local refused = 0
for n = 1, tonumber(arg[1]) do
  account:deposit(20)
  local ok, problem = pcall(account.withdraw, account, n * 37 % 100)
  if not ok then refused = refused + #problem.message end
end
print(refused + account.balance)
