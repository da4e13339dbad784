import { testWalk } from "./walk.js";

testWalk(1, 40);
