import { testHostWalk } from "./host_walk.js";

testHostWalk(1, 3);
