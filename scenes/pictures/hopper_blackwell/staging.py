"""Poses that follow the words, for what the model's schedule leaves out."""

from scenes.kit.motion import lerp
from scenes.pictures.hopper_blackwell.pose import Pose, turn
from video.moment import Moment

EMPTY, FULL, IN_USE = ("empty", 0.0), ("full", 1.0), ("reading", 1.0)
PART_SUMMED = (0.5,)


def _queue(done: int, share: float) -> Pose:
    loads = ((share + 1) / 2, share / 2)
    queue = (IN_USE, FULL, *(("loading", level) for level in loads))
    stages = tuple(queue[(slot - done) % len(queue)] for slot in range(len(queue)))
    return Pose(stages, PART_SUMMED, loads, (share,), turned=done + turn(share))


def flowing(steps: float) -> Pose:
    """A ring of four that has been turning for so many steps, and keeps ahead."""
    done, share = divmod(steps + 0.3, 1)
    return _queue(int(done), share).after(_queue(int(done) - 1, 1), share / 0.25)


def neglected(m: Moment) -> Pose:
    """The next stage is late, and the last one stays empty until there is a producer."""
    landed = lerp(0.6, 0.85, m.ramp("late", 8))
    loading = (("loading", landed * share) for share in (1, 0.6, 0.3))
    stuck = Pose((*loading, EMPTY), PART_SUMMED, (landed,), waiting=True)
    return flowing(2 * m.between("producer", "specialised")).after(stuck, m.cue("producer", 0.5))


def draining(pose: Pose, t: float) -> Pose:
    """The stages fill up, while the finished tile begins to leave."""
    sums, stages = (lerp(pose.sums[0], 0.7, t),), (FULL,) * len(pose.stages)
    return Pose(stages, sums, epilogues=(0.4 * t,), waiting=True, turned=pose.turned).after(pose, 5 * t)


def released(held: Pose, t: float) -> Pose:
    sums = lerp(held.sums[0], 0.3, t), 0.5 * t
    moving = flowing(2 * t)._replace(sums=sums, epilogues=(lerp(0.4, 0.7, t),))
    return moving.after(held._replace(sums=sums), 8 * t)


def both_ends(steps: float) -> Pose:
    return flowing(steps)._replace(sums=(0.3, 0.5), epilogues=(0.7,))
