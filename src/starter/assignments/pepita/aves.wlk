// Pasos 2 y 3.

object pepita { }

object pepon { }
