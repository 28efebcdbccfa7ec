// Exceptions: `size` withdrawals, of which about half are refused two sends down and caught.
object exceptions {
  method run(size) {
    const account = new Account()
    var refused = 0
    size.times { n =>
      account.deposit(20)
      try {
        account.withdraw((n * 37) % 100)
      } catch problem : DomainException {
        refused += problem.message().length()
      }
    }
    return refused + account.balance()
  }
}

class Account {
  var property balance = 0

  method deposit(amount) {
    balance += amount
  }

  method withdraw(amount) {
    self.checkFunds(amount)
    balance -= amount
  }

  method checkFunds(amount) {
    if (amount > balance) self.error("not enough funds")
  }
}
