export { type Contour, contourColour } from "./Contours";
export { GraphCanvas } from "./GraphCanvas";
export { globalModel, idsOfWrapper, relationId, type GraphTerm, termsOf } from "./globalGraph";

export type { GraphEdge, GraphModel, GraphNode } from "./model";
