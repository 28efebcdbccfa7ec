// Polymorphic sends with inheritance and super: `size` months of a payroll.
object polymorphism {
  method run(size) {
    const staff = [new Employee(), new Seller(), new Manager(), new Director(), new Intern()]
    var paid = 0
    size.times { month =>
      staff.forEach { employee =>
        employee.work(month % 7)
        paid += employee.salary()
      }
    }
    return paid
  }
}

class Employee {
  var hours = 0

  method work(extra) {
    hours = (hours + extra) % 40
  }

  method base() = 1000

  method salary() = self.base() + hours * 10
}

class Seller inherits Employee {
  var sales = 0

  override method work(extra) {
    super(extra)
    sales = (sales + 1) % 12
  }

  override method salary() = super() + sales * 25
}

class Manager inherits Employee {
  override method base() = super() * 2
}

class Director inherits Manager {
  override method base() = super() + 500

  override method salary() = super() + 300
}

class Intern inherits Employee {
  override method salary() = super().min(1200)
}
