-- Polymorphic calls with inheritance: SIZE months of a payroll.
local function class(parent)
  local new = setmetatable({}, parent)
  new.__index = new
  return new
end

local Employee = class()
function Employee:new() return setmetatable({ hours = 0 }, self) end
function Employee:work(extra) self.hours = (self.hours + extra) % 40 end
function Employee:base() return 1000 end
function Employee:salary() return self:base() + self.hours * 10 end

local Seller = class(Employee)
function Seller:new()
  local seller = Employee.new(self)
  seller.sales = 0
  return seller
end
function Seller:work(extra)
  Employee.work(self, extra)
  self.sales = (self.sales + 1) % 12
end
function Seller:salary() return Employee.salary(self) + self.sales * 25 end

local Manager = class(Employee)
function Manager:base() return Employee.base(self) * 2 end

local Director = class(Manager)
function Director:base() return Manager.base(self) + 500 end
function Director:salary() return Manager.salary(self) + 300 end

local Intern = class(Employee)
function Intern:salary() return math.min(Employee.salary(self), 1200) end

local staff = { Employee:new(), Seller:new(), Manager:new(), Director:new(), Intern:new() }
local paid = 0
for month = 1, tonumber(arg[1]) do
  for _, employee in ipairs(staff) do
    employee:work(month % 7)
    paid = paid + employee:salary()
  end
end
print(paid)
