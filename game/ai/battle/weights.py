"""The weights of the battle player's judgement. `benchmarks/fit_weights.py` fits them by self-play."""

from msgspec import Struct, structs, toml

from game.files import ASSETS
from game.rules.dice import draw

WEIGHTS_FILE = ASSETS / "battle-weights.toml"
VARIATIONS = (40, 60, 100, 160, 250)  # percent


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """Values are in hundredths of a victory point, and shares are percentages."""

    # What troops are worth besides their points, while the battle is young
    power: int  # for each point of attack and armour
    firepower: int  # for each point of fire
    grade: int  # for each grade of a leader
    engine: int  # a ram, a siege tower or blasting fire
    near_breaking: int  # the share added to a side's losses as it comes to its break point
    # The share of a unit's value that a D takes
    melee_disruption: int
    own_disruption: int
    fire_disruption: int
    follow_up: int  # added for fire, if a melee can follow
    own_fire_disruption: int  # as `fire_disruption`, for our own units
    second_melee: int  # added to `melee_disruption`, times the chance that a like attack would destroy them
    second_volley: int  # and times the chance that our archers would
    rescue: int  # the share taken off all that, if a leader of theirs is near

    # The enemy's reply
    caution: int  # the share of its harm that counts
    enemy_effort: int  # what each point of attack costs him, since he could use it elsewhere
    support: int  # the share by which having the upper hand nearby lessens the danger
    fear_on_walls: int  # the most that being outnumbered raises it to, at a post in our own stronghold
    protects_lead: int  # the share by which the forecast of the result changes caution
    assault_caution: int  # the share of caution that a side keeps while it is attacking
    leader_caution: int  # the share at which our own leaders are valued
    king_caution: int  # and the points that the enemy would score by killing one
    fear_of_fire: int
    fire_and_melee: int  # added to that, where a melee could follow
    blocking: int  # the share of an attack that a silenced enemy's hex can no longer make
    enemy_strength: int  # the share of the enemy's strength in reach that is expected
    trusts_reply: int  # the share of the danger that the general takes from playing the reply out
    reply: int  # the share of that reply's harm that counts
    reply_effort: int  # as `enemy_effort`, in that reply

    # Attacks
    repulse: int  # the cost of each point of attack at odds that can be repulsed
    wall_won: int
    silencing: int  # for each point of attack or fire that the enemy could not use in his reply
    foothold_crushed: int
    ladder_raised: int
    ladder_felled: int
    battering: int
    blasting: int
    collapsing: int
    alarm: int  # the cost of going near enough to a culvert to let it be collapsed
    shot: int  # the share of next turn's volley that counts
    killing_shot: int  # the same, for one on a stack that our melee may disrupt
    in_the_way: int  # the cost of an archer where the way in is narrow
    inward: int  # each unit that advances into a fortress
    forced_attack: int  # the cost of standing idle in an enemy zone

    # Abilities
    breach: int  # bringing down a wall hex
    stone_at_gate: int  # each point
    stone_at_engine: int  # the share of an engine's value at which its hit points are taken
    least_stone: int  # a catapult that could move does so, rather than shoot for less
    arson: int  # a fire, besides its points, for the troops that it draws off
    quenching: int  # the share of a fire's points at which fighting it is valued
    oil_kept: int  # an unused store, while the battle is young
    deed_kept: int  # and an unused deed
    fear_of_oil: int
    shoring: int  # each point of a gate
    rallying: int  # the share of a unit's value that it saves
    dismay: int  # the share of a unit's value that a deed's D takes, with the melee that follows
    terror: int  # the hundredths of a column that it is expected to take off an attack
    bridge: int  # the cost of crossing by a siege tower, in tenths of a movement point
    escort: int  # each unit that keeps with a siege tower on its way
    tower_post: int  # the share of `ladder_up` for a wall hex at a siege tower

    # Ground
    objective: int  # the share of an objective's points that holding it early is worth
    guard: int  # the share of that, for standing on one that the enemy is nearing
    gap: int
    ladder_up: int
    by_the_prize: int  # the share of an objective just behind the wall that is added to that
    ladder_coming: int
    gate: int
    watch: int  # any hex of a wall that the enemy is nearing
    culvert_mouth: int
    forward: int  # the share of the way to the enemy that those who hold open ground go
    sally: int  # the cost of each unit that leaves the walls

    # Marching: the value of a movement point of progress, for a unit of usual worth
    attack_pull: int
    haste: int  # added as time runs short
    hold_pull: int
    gather_pull: int  # to hold open ground
    urgent_pull: int
    archer_pull: int  # a share of those
    engine_pull: int
    # The costs of a way into a fortress, in tenths of a movement point
    climbing: int
    spread: int  # for each hex from the chosen stretch of wall
    to_the_prize: int  # for each hex from that stretch to the richest objective behind it
    toll: int  # for each point of armour in the way
    crowding: int  # for each friend who is there already

    # The forecast
    attrition: int  # the share of its own strength that a force destroys in a turn, in tenths
    behind_walls: int  # the share of that which a whole wall stops
    storming: int  # the share of a wall's worth that an equal force wears away in a turn
    unmanned_wear: int  # the share that goes in a turn if nobody mans it
    engine_wear: int  # and for a ram or blasting fire
    gap_wear: int  # the share that is gone for each hex that is open
    foothold_wear: int  # and if all those inside were intruders
    ladder_front: int  # the strength that can attack by a ladder, in tenths
    gap_front: int
    open_front: int  # by each hex of a wall that has been won
    outflanking: int  # the most that can fight a force at once, as a share of its strength
    capture: int  # the share of the way to its due that the holding of a region goes in a turn of fighting
    regrouping: int  # hundredths of a turn before a force marches on
    pessimism: int  # the chance that the enemy does what suits him
    fortune: int  # how much each point of losses makes the end less sure, in hundredths of a percent
    doctrine: int  # for each point of strength that keeps to the usual plan
    concentration: int  # the same, in the open
    route_risk: int  # the share of a force that is lost in marching past an equal enemy
    surplus: int  # the cost of each point of strength that a region has no room for, in tenths
    march_cost: int  # the cost of a turn's march for each point of strength

    def varied(self, *key: object) -> "Weights":
        """Those of a commander with another temper, who is chosen by `key`."""
        scales = (VARIATIONS[draw(len(VARIATIONS), name, *key)] for name in self.__struct_fields__)
        return Weights(*(weight * next(scales) // 100 for weight in structs.astuple(self)))


FITTED = toml.decode(WEIGHTS_FILE.read_bytes(), type=Weights)
