// Strings: `size` sentences built, split, searched and joined again.
object strings {
  method run(size) {
    const birds = ["pepita", "pepon", "pipa", "josefina"]
    var checksum = 0
    size.times { n =>
      const sentence = birds.get(n % 4) + " flew " + n + " km and ate " + (n % 13) + " seeds"
      const words = sentence.split(" ")
      const initials = words.map { word => word.take(1).toUpperCase() }.join("-")
      checksum += sentence.length() + sentence.indexOf("km") + initials.length()
      if (sentence.startsWith("pep") and initials.contains("1")) checksum += 1
    }
    return checksum
  }
}
