"""What cards and shots are worth to a seat, in units of one plain card."""

from collections.abc import Callable, Iterator

import numpy as np

from alienwars3d.bots.aim import Aim, Points
from alienwars3d.bots.beliefs import Odds
from alienwars3d.rules.cards import CardId, Face, Kind
from alienwars3d.rules.geometry import Floats
from alienwars3d.rules.views import View

WORTH = {Kind.DOUBLE_BLASTER: 1.8, Kind.PLANET: 0.9, Kind.AVENGER: 1.2}
SHOTS = {Kind.DOUBLE_BLASTER: 1.8, Kind.PLANET: 0.0, Kind.MINEFIELD: 0.0}
LAST_SHOT = 0.8
TYPICAL_SHOT = 0.7
TARGETS_WEIGHED = 5


def worth(kind: Kind) -> float:
    return WORTH.get(kind, 1.0)


class Judgement:
    def __init__(
        self, view: View, odds: dict[CardId, Odds], radius: float,
        aim: Callable[[complex, complex], Aim],
    ) -> None:  # fmt: skip
        self.view, self.odds, self.radius, self.aim = view, odds, radius, aim
        lying = {i: card.pose for i, card in view.cards.items() if not card.on_floor}
        self.centre = {i: complex(card.pose.x, card.pose.y) for i, card in view.cards.items()}
        self.targets = [card for card in lying if not view.cards[card].dying]
        self._centres = np.array([self.centre[card] for card in self.targets])
        self._unturn = np.exp(-1j * np.array([lying[card].angle for card in self.targets]))
        self._gains: dict[float, Floats] = {}

    def of_removing(self, card: CardId, gun: CardId) -> float:
        return self._of_striking(card, self._stake(gun))

    def shots(self, gun: CardId) -> Iterator[tuple[float, Aim]]:
        """Shots at the nearest cards worth hitting, each with its mean gain."""
        stake = self._stake(gun)
        if stake not in self._gains:
            self._gains[stake] = np.array([self._of_striking(i, stake) for i in self.targets])
        gains = np.where(np.array(self.targets) == gun, -stake, self._gains[stake])
        promise = gains / (0.15 + abs(self._centres - self.centre[gun]))
        for index in np.argsort(-promise)[:TARGETS_WEIGHED]:
            aim = self.aim(complex(self._centres[index]), self.centre[gun])
            covered = self._covered(aim.landings)
            best = np.where(covered, gains, -np.inf).max(axis=1)
            yield float(np.where(covered.any(axis=1), best, 0).mean()), aim

    def of_revealing(self, card: CardId) -> float:
        """Turning an opponent's card over gives them the shot."""
        odds, me = self.odds[card], self.view.seat
        shots = {face: chance * SHOTS.get(face.kind, 1) for face, chance in odds.items()}
        mine = sum(count for face, count in shots.items() if face.owner == me)
        threat = (sum(shots.values()) - mine) / max(1, self._rivals())
        best = max((gain for gain, _ in self.shots(card)), default=0) if mine else 0
        comeback = max(map(worth, self.view.destroyed), default=0) - worth(Kind.PLANET)
        swap = odds.get(Face(me, Kind.PLANET), 0) * max(comeback, 0)
        if not any(face.owner == me and SHOTS.get(face.kind, 1) for face in self._possible()):
            swap *= 10  # only planets are left, so there is no other way back into the fight
        return mine * max(best, 0) - threat * TYPICAL_SHOT + swap

    def of_looking(self, card: CardId) -> float:
        """A doubtful owner matters most, and a doubtful kind a little."""
        mine = sum(p for face, p in self.odds[card].items() if face.owner == self.view.seat)
        return mine * (1 - mine) + 0.1 * (1 - max(self.odds[card].values(), default=0))

    def _possible(self) -> set[Face]:
        return {face for odds in self.odds.values() for face in odds}

    def _rivals(self) -> int:
        return sum(army.in_play > 0 for army in self.view.armies) - 1

    def _stake(self, gun: CardId) -> float:
        """What a minefield would cost."""
        card = self.view.cards[gun]
        return 0 if card.dying else worth(card.face.kind) if card.face else 1

    def _of_striking(self, card: CardId, stake: float) -> float:
        def gain(face: Face) -> float:
            revenge = LAST_SHOT * (face.kind == Kind.AVENGER)
            if face.owner is None:
                return -stake
            if face.owner == self.view.seat:
                return revenge - worth(face.kind)
            return worth(face.kind) - revenge

        return sum(chance * gain(face) for face, chance in self.odds[card].items())

    def _covered(self, landings: Points) -> Floats:
        local = (landings[:, None] - self._centres) * self._unturn
        if self.view.ruleset.card_shape == "round":
            return np.asarray(abs(local) - self.view.ruleset.card_width / 2 < 0.9 * self.radius)
        along = np.maximum(abs(local.real) - self.view.ruleset.card_width / 2, 0)
        across = np.maximum(abs(local.imag) - self.view.ruleset.card_height / 2, 0)
        return np.asarray(np.hypot(along, across) < 0.9 * self.radius)
