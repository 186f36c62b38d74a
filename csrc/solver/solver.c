#include "solver/solver.h"

#include "solver/search.h"

// In ticks: how long a player who does nothing is watched, from the start and at the end of a route.
enum { IDLE_AT_START = 1200, IDLE_AFTER_ROUTE = 120 };

// The number of sets of facts at which the fields are first classified again.
enum { FEW_FACTS = 8 };

static void watchRouteTo(KinSolver *solver, uint32_t node, uint32_t idleTicks) {
    KinShared *shared = &solver->shared;
    kinTreeRoute(&shared->task.host, &shared->tree, node, &solver->route);
    kinClassifierWatch(&solver->classifier, &shared->task, &shared->fields, &shared->objects, &solver->route,
                       idleTicks);
}

// Heads for the goal, and once that is reached for the pickups that are left.
static void measureDistances(KinSolver *solver) {
    KinShared *shared = &solver->shared;
    KinHost *host = &shared->task.host;
    solver->targets.count = 0;
    for (uint32_t number = 0; !solver->search.isSolved && number < shared->task.places.count; number++) {
        KIN_PUSH(host, solver->targets, shared->task.places.items[number].box);
    }
    for (uint32_t number = 0; solver->search.isSolved && number < shared->pickups.all.count; number++) {
        const KinPickup *pickup = &shared->pickups.all.items[number];
        const KinBox *box = pickup->isReached ? NULL : kinObjectsStartOf(&shared->objects, pickup->id);
        if (box) KIN_PUSH(host, solver->targets, *box);
    }
    kinDistancesMeasure(host, &shared->distances, &solver->targets);
}

static void aimFrontier(KinSolver *solver) {
    KinShared *shared = &solver->shared;
    bool isReaching = !solver->findsSoftlocks;
    KinAims aims = {.goal = isReaching && !solver->search.isSolved, .pickups = isReaching, .allGround = !isReaching};
    kinFrontierAim(&shared->task, &shared->frontier, &shared->objects, &shared->pickups, aims);
}

static void surveyFrontier(KinSolver *solver) {
    KinShared *shared = &solver->shared;
    kinFrontierSurvey(&shared->task, &shared->frontier, &shared->objects);
    for (uint32_t number = 0; number < solver->search.anchors.count; number++) {
        const KinAnchor *anchor = &solver->search.anchors.items[number];
        if (anchor->isStanding && anchor->isStill) kinFrontierCover(&shared->task, &shared->frontier, &anchor->box);
    }
}

static void begin(KinSolver *solver) {
    KinShared *shared = &solver->shared;
    kinSoftlocksClear(shared, &solver->softlocks);
    kinSearchClear(&solver->search);
    kinFindingsForgetSamples(&shared->task, &shared->tree, &shared->findings);
    solver->nextClassification = FEW_FACTS;
    kinSearchBegin(&solver->search, 0);
}

bool kinSolverOpen(KinSolver *solver) {
    KinShared *shared = &solver->shared;
    KinTask *task = &shared->task;
    solver->search = (KinSearch){.shared = shared, .purpose = solver->findsSoftlocks ? KIN_TO_EXPLORE : KIN_TO_REACH};
    if (!kinTaskOpen(task)) return false;
    solver->worldBytes = kinWorldMemory(task->world)->bytes;
    shared->groundSteering = shared->airSteering = -1;
    shared->leastGrip = 1;
    kinObjectsOpen(task, &shared->objects);
    kinFieldsCatchUp(task, &shared->fields);
    KinNode start = {.pickups = kinPickupsCollected(task, &shared->pickups)};
    kinTreeHold(&shared->tree, kinTreeAdd(task, &shared->tree, start));
    kinFindingsOpen(task, &shared->tree, &shared->findings);
    shared->states = 1;

    KinPlayer player;
    kinTaskReadPlayer(task, &player);
    solver->search.isSolved = task->startVerdict != KIN_DEAD && kinTaskIsSolved(task, task->startVerdict, &player);
    if (!task->isStock || shared->objects.moving.count > 0) watchRouteTo(solver, 0, IDLE_AT_START);
    kinClassify(task, &shared->fields);
    kinDistancesSurvey(task, &shared->distances, &shared->objects);
    measureDistances(solver);
    begin(solver);
    return true;
}

// States that were merged by the old kinds of the fields may have to be told apart, or the other way round.
static bool restartIfReclassified(KinSolver *solver) {
    bool isChanged = kinClassify(&solver->shared.task, &solver->shared.fields);
    if (isChanged) begin(solver);
    return isChanged;
}

// Sets of facts that keep coming suggest that some field is no fact.
static void checkFacts(KinSolver *solver) {
    const KinFindings *findings = &solver->shared.findings;
    if (findings->facts.count < solver->nextClassification) return;
    solver->nextClassification *= 2;
    watchRouteTo(solver, findings->newest, IDLE_AFTER_ROUTE);
    restartIfReclassified(solver);
}

static bool checkSamples(KinSolver *solver) {
    KinFindings *findings = &solver->shared.findings;
    if (solver->shared.task.isStock) return false;
    for (; findings->watchedSamples < findings->samples.count; findings->watchedSamples++) {
        watchRouteTo(solver, findings->samples.items[findings->watchedSamples], IDLE_AFTER_ROUTE);
    }
    return restartIfReclassified(solver);
}

// Returns false when there is no stage left.
static bool widen(KinSolver *solver) {
    if (!kinSearchWiden(&solver->search)) return false;
    if (solver->search.stage != KIN_FINE_STAGE) return true;
    if (!solver->shared.frontier.isSurveyed) surveyFrontier(solver);
    if (solver->search.isSolved) measureDistances(solver);
    aimFrontier(solver);
    return true;
}

static void followProgress(KinSolver *solver) {
    bool isNewlySolved = solver->search.isSolved && !solver->wasSolved;
    if (isNewlySolved) measureDistances(solver);
    if (isNewlySolved || solver->unreached != solver->shared.pickups.unreached) aimFrontier(solver);
    solver->wasSolved = solver->search.isSolved;
    solver->unreached = solver->shared.pickups.unreached;
}

// Does one small piece of work, and returns false when there is none left.
static bool advance(KinSolver *solver) {
    if (solver->isCheckingAnchors) {
        solver->isCheckingAnchors = kinSoftlocksAdvance(&solver->softlocks, &solver->search);
        return solver->isCheckingAnchors || widen(solver);
    }
    followProgress(solver);
    if (solver->shared.frontier.isHopeless) return false;
    if (kinSearchAdvance(&solver->search)) {
        checkFacts(solver);
        return true;
    }
    if (checkSamples(solver)) return true;
    solver->isCheckingAnchors = solver->findsSoftlocks;
    return solver->findsSoftlocks || widen(solver);
}

static bool isDone(const KinSolver *solver) {
    if (solver->findsSoftlocks && solver->shared.task.startVerdict != KIN_PLAYING) return true;
    return solver->search.isSolved && !(solver->wantsPickups && solver->shared.pickups.unreached > 0);
}

size_t kinSolverBytes(const KinSolver *solver) {
    const KinTask *task = &solver->shared.task;
    size_t worldBytes = kinWorldMemory(task->world)->bytes;
    return task->host.memory.bytes + (worldBytes > solver->worldBytes ? worldBytes - solver->worldBytes : 0);
}

KinSolverStatus kinSolverRun(KinSolver *solver, uint64_t pauseAt) {
    const KinTask *task = &solver->shared.task;
    for (bool hasWork = true;; hasWork = advance(solver)) {
        size_t bytes = kinSolverBytes(solver);
        if (bytes > solver->peakBytes) solver->peakBytes = bytes;
        if (isDone(solver)) return KIN_SOLVER_DONE;
        if (task->ticks >= task->maxTicks) return KIN_SOLVER_OUT_OF_TICKS;
        if (!hasWork) return KIN_SOLVER_EXHAUSTED;
        if ((double)bytes > solver->maxMemory) return KIN_SOLVER_OUT_OF_MEMORY;
        if (task->ticks >= pauseAt) return KIN_SOLVER_PAUSED;
    }
}

void kinSolverFree(KinSolver *solver) {
    KinShared *shared = &solver->shared;
    KinHost *host = &shared->task.host;
    kinSoftlocksClear(shared, &solver->softlocks);
    if (solver->search.shared) kinSearchClear(&solver->search);
    kinClassifierFree(host, &solver->classifier);
    KIN_FREE_LIST(&host->memory, solver->route);
    KIN_FREE_LIST(&host->memory, solver->targets);

    kinTreeTruncate(&shared->task, &shared->tree, 0);
    KIN_FREE_LIST(&host->memory, shared->tree);
    kinFieldsFree(host, &shared->fields);
    kinObjectsFree(host, &shared->objects);
    kinPickupsFree(host, &shared->pickups);
    kinDistancesFree(host, &shared->distances);
    kinFrontierFree(host, &shared->frontier);
    kinFindingsFree(host, &shared->findings);
    kinTaskFree(&shared->task);
}
