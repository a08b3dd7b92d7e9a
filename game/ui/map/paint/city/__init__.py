"""Paints a map whose `style` is `city`. `plan` analyses the board, and `painters` gives each hex its own."""
