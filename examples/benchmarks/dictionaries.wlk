// Dictionaries with string and number keys: `size` sales, tallied by customer and by product.
object dictionaries {
  method run(size) {
    const customers = (1..200).map { n => "customer" + n }
    const spent = new Dictionary()
    const sold = new Dictionary()
    size.times { sale =>
      const customer = customers.get((sale * 31) % 200)
      const product = (sale * 7919) % 5003
      spent.put(customer, spent.getOrElse(customer, { 0 }) + product)
      sold.put(product, sold.getOrElse(product, { 0 }) + 1)
      if (sale % 5 == 0) sold.remove((product * 3) % 5003)
    }
    return spent.values().max() + spent.size() +
      sold.keys().sum { product => product * sold.get(product) }
  }
}
