package dev.texel.tornado;

import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.WorkerGrid;

/** The grids of a snapshot's tasks: those that its plan names, and for the others the graph's. */
final class PlanGrids extends GridScheduler {
    private final GridScheduler ofGraph;
    private GridScheduler ofPlan = new GridScheduler();

    PlanGrids(GridScheduler ofGraph) {
        this.ofGraph = ofGraph;
    }

    void setByPlan(GridScheduler grids) {
        ofPlan = grids;
    }

    boolean isNamedByPlan(String task) {
        return ofPlan.get(task) != null;
    }

    @Override
    public @Nullable WorkerGrid get(String task) {
        WorkerGrid grid = ofPlan.get(task);
        return grid != null ? grid : ofGraph.get(task);
    }

    @Override
    public boolean contains(String graph, String task) {
        return get(graph + "." + task) != null;
    }
}
