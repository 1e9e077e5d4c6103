"""Works out what a doctrine asks of one ship's crew, and who is best at each job."""

from collections.abc import Callable

from simulator.core import limits
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import CrewSkills, Vessel
from strategies.doctrine import SIGNS, STATIONS, Doctrine
from strategies.planning.estimates import gunner_merit, lookout_merit
from strategies.planning.plans import CaptainPlan, Manner, Rank


def plan_crew(captain_plan: CaptainPlan, vessel: Vessel, doctrine: Doctrine, hands_cast: bool) -> None:
    captain_plan.manner = Manner.PLAN if doctrine.has_plans else Manner[doctrine.manner.upper()]
    banned = {Job[STATIONS[station]] for station in doctrine.without if station in STATIONS}
    banned |= {Job.CROSS, Job.SWING, Job.LAUNCH} if "boarding" in doctrine.without else set()
    captain_plan.banned = sum(1 << job for job in banned | ({Job.READY} if Job.FIRE in banned else set()))
    captain_plan.patience = doctrine.patience or limits.ROUNDS + 1
    for number, phase in enumerate(doctrine.course):
        if phase.until:
            captain_plan.signs[number], captain_plan.marks[number] = SIGNS.index(phase.until.sign), phase.until.mark

    crew_skills = [vessel.crew_skills[slot] for slot in range(vessel.slot_count)]
    captain_plan.has_independents = any(skills.independent and skills.hands for skills in crew_skills)
    working = [skills for skills in crew_skills if not skills.independent]
    captain_plan.usual_repair = sum(r.hands * r.repair for r in working) / max(sum(r.hands for r in working), 1)
    captain_plan.has_archers = any(
        vessel.blows[skills.attacks[skill]].feet and not skills.independent
        for skills in crew_skills
        for skill in range(skills.attack_count)
    )

    captain_plan.has_posts = any(skills.post != NOBODY for skills in working)
    captain_plan.has_healers = any(skills.heal_count for skills in working) or any(each.player for each in crew_skills)
    captain_plan.has_casters = any(vessel.spells[spell].usable for spell in range(vessel.spell_count) if hands_cast)

    captain_plan.has_boons = any(skills.boon_count for skills in working)
    captain_plan.has_specialists = captain_plan.has_archers or captain_plan.has_healers or captain_plan.has_casters
    captain_plan.has_specialists |= captain_plan.has_boons

    def rank(into: Rank, merit: Callable[[CrewSkills], float], job: Job | None = None, officers: bool = False) -> None:
        """Ranks the slots by merit, with those fixed to the job first. Ties go to whoever is least missed at a gun."""
        # A captain who goes down and rises again is one more hand of their entry.
        slots = [
            slot
            for slot, skills in enumerate(crew_skills)
            if (skills.hands or skills.player) and not skills.independent
        ]
        # The captain's slot stays, since whoever takes command will fill it.
        slots = sorted({0, *slots}) if crew_skills else []
        slots = [slot for slot in slots if crew_skills[slot].officer or not officers]
        slots.sort(
            key=lambda slot: (
                0 if crew_skills[slot].post == NOBODY else -1 if crew_skills[slot].post == job else 1,
                -merit(crew_skills[slot]),
                crew_skills[slot].officer,
                hands_cast and crew_skills[slot].technique_count > 0,
                gunner_merit(crew_skills[slot]),
                -slot,
            )
        )
        into.count = len(slots)
        into.slots[: len(slots)] = slots

    rank(captain_plan.gunners, gunner_merit, Job.FIRE)
    rank(captain_plan.helmsmen, lambda skills: skills.helm, Job.STEER)
    rank(captain_plan.riggers, lambda skills: skills.rigging, Job.RIG)
    rank(captain_plan.lookouts, lookout_merit, Job.LOOKOUT)
    rank(captain_plan.carpenters, lambda skills: skills.repair, Job.REPAIR)
    rank(captain_plan.officers, lambda skills: -gunner_merit(skills), officers=True)
    rank(captain_plan.spares, lambda skills: -gunner_merit(skills) - skills.repair / 1000)
