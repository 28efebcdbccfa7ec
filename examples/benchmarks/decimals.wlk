// Decimal arithmetic in `times`: the total of `size` invoices.
// No step needs more than five decimals, so Wollok's rounding loses nothing that Lua keeps.
object decimals {
  method run(size) {
    var total = 0
    size.times { invoice =>
      const price = (invoice % 100) * 0.37 + 1.99
      const discounted = price - price / 10
      total += discounted * 1.21 + 0.35
    }
    return total.round()
  }
}
