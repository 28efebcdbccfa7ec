/** @file The small project that each editor is tried on. */

export const FILES = {
  'package.json': '{}',
  'aves.wlk': `object pepita {
  var property energia = 100

  method volar(km) {
    const gasto = 1 + km
    energia -= gasto
  }

  method cantar() {
    energia -= 1
  }
}
`,
  'roque.wlk': `import aves.*

object roque {
  method ave() = pepitta
}
`,
  'aves.wtest': `import aves.*

describe "pepita" {
  test "empieza" {
    assert.equals(100, pepita.energia())
  }

  test "vuela" {
    pepita.volar(3)
    assert.equals(87, pepita.energia())
  }
}
`,
  'main.wpgm': `program jugar {
  game.title("Mi juego")
  keyboard.a().onPressDo { console.println("tecla " + "apretada") }
  game.start()
}
`,
};
