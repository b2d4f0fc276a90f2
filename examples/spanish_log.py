"""Prints a game's log, and the reasons for illegal moves, in Spanish with the players' names.

`game.describe` builds each sentence from the phrases below. The message for an illegal move is
built from the broken rule's id and its `params`. Neither needs any knowledge of the rules.
"""

from sorry_rules import Game, Reason
from sorry_rules.bots import make_bot

NAMES = {"red": "Ana", "blue": "Luis", "yellow": "Marta", "green": "Íñigo"}

SPANISH = {
    "sentence": "{player} {clauses}.",
    "split": "{player} reparte el 7: {clauses}.",
    "sorry": "{player} juega la carta Sorry!: {clauses}.",
    "saved-sorry": "{player} juega la carta Sorry! que tenía guardada: {clauses}.",
    "draws": "{player} roba un {card} y",
    "plays": "{player} juega un {card} y",
    "discards": "{player} descarta un {card} y",
    "draws-sorry": "{player} roba Sorry! y",
    "discards-sorry": "{player} descarta Sorry! y",
    "play-on": "Los demás siguen jugando sin {player}.",
    "comma": ", ",
    "and": " y ",
    "then": "; después ",
    "start": "saca un peón de la salida a {target}",
    "start-partner": "saca un peón de {owner} de la salida a {target}",
    "move": "avanza de {source} a {target}",
    "move-partner": "hace avanzar el peón de {owner} de {source} a {target}",
    "back": "retrocede de {source} a {target}",
    "back-partner": "hace retroceder el peón de {owner} de {source} a {target}",
    "switch": "cambia su peón en {source} por el de {other} en {target}",
    "switch-partner": "cambia el peón de {owner} en {source} por el de {other} en {target}",
    "slide": "se desliza hasta {target}",
    "slide-other": "hace que el peón de {owner} se deslice hasta {target}",
    "bump": "se come el peón de {owner} en {square}",
    "bump-own": "se come su propio peón en {square}",
    "bump-by-other": "hace que ese deslizamiento se lleve el peón de {owner} en {square}",
    "pass": "pasa",
    "keep": "se guarda la carta Sorry! para más tarde",
    "draw-again": "vuelve a robar",
    "skip": "pierde el turno",
    "resign": "abandona",
    "win": "gana",
    "win-with": "gana junto con {partner}",
    "finish": "termina",
    "red": "Rojo",
    "blue": "Azul",
    "yellow": "Amarillo",
    "green": "Verde",
    "safety": "la casilla segura {number}",
    "home": "la meta",
}

REFUSALS = {
    "turn-order": "Le toca a {turn}, no a {player}.",
    "drawn-card": "{player} no tiene la carta {card}.",
    "must-move": "{player} no puede pasar, porque tiene una jugada posible.",
    "own-square": "{blocker} ya tiene un peón en {square}.",
    "exact-home": "A la meta se llega con el número exacto: {needed}, no {count}.",
    "safety-entry": "{color} debe entrar en su zona segura desde la casilla {entry}.",
    "game-over": "La partida ya ha terminado.",
}

# Translations for a parameter whose value is a colour, a Safety square or the Sorry! card.
WORDS = NAMES | {f"safe{n}": SPANISH["safety"].format(number=n) for n in range(1, 6)}
WORDS["sorry"] = "Sorry!"


def refusal(reason: Reason) -> str:
    """Returns why a move is illegal, in Spanish. An untranslated rule gets a general message."""
    params = {name: WORDS.get(str(value), value) for name, value in reason.params.items()}
    return REFUSALS.get(reason.rule, "{player} no puede hacer esa jugada.").format_map(params)


def main() -> None:
    bot = make_bot("greedy", seed=1)
    game = Game.new(4, seed=1)
    while not game.is_over:
        # Each player tries to pass first, so that the log has refusals too.
        if reason := game.why_illegal(f"{game.cards[0]}:pass"):
            print(f"({refusal(reason)})")
        game = game.play(bot.choose(game.view(game.state.turn)))
        print(game.describe(names=NAMES, phrases=SPANISH))


if __name__ == "__main__":
    main()
