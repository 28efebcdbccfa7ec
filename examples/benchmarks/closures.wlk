// map, filter, sum and sortedBy with closures: `size` rounds over a hundred products.
object closures {
  method run(size) {
    const products = (1..100).map { n => new Product(price = (n * 7919) % 1009, stock = n % 9) }
    var checksum = 0
    size.times { round =>
      const available = products.filter { product => product.stock() > round % 4 }
      const values = available.map { product => (product.price() * round) % 1013 }
      const sorted = values.sortedBy { a, b => a < b }
      checksum += available.sum { product => product.stock() } + values.sum() + sorted.get(10)
    }
    return checksum
  }
}

class Product {
  const property price
  const property stock
}
