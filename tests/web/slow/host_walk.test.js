import { testHostWalk } from "../site/host_walk.js";

if (process.env.MOULIN_BACK_END === "site") {
  testHostWalk(Number(process.env.MOULIN_WALK_SEED ?? 2), 25);
}
