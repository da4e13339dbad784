// `npm run types` writes this file from web/openapi.json. Do not edit it.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * @description `BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND QUIET_PLIES`, then each ban as `ban:d6-d5`; a FEN if a capture is pending.
         * @example .../.../.../....../.../.../... w 9 9 0
         */
        Position: string;
        /**
         * @example d6
         * @example d6-d5
         * @example d6-d5xg1
         * @example d6xg1xa4
         */
        Move: string;
        /** @enum {unknown} */
        Color: "white" | "black";
        /**
         * @description For the side to move, or the side that plays the move.
         * @enum {unknown}
         */
        Value: "win" | "draw" | "loss";
        /** @description In plies, counted as `distance_to` says; null where there is none. */
        Distance: number | null;
        /** @enum {unknown} */
        DistanceTo: "capture" | "end";
        /** @enum {unknown} */
        Result: "1-0" | "0-1" | "1/2-1/2" | "*";
        /**
         * @description Why the game is over; null if it is not.
         * @enum {unknown}
         */
        Cause: "two_stones" | "mill" | "blocked" | "full_board" | "move_limit" | "repetition" | null;
        /** @description The win or loss that a rule turns into this draw. */
        Spoilt: {
            /** @enum {unknown} */
            by: "move_limit" | "repetition";
            value: components["schemas"]["Value"];
            distance: components["schemas"]["Distance"];
            /** @description False if the search for repetitions reached its limit: the result may then still be `value`. */
            proved: boolean;
        } | null;
        /** @description The plies until the winner takes a stone or ends the game by force. Null if there is a distance, for a draw, and if the search found none. */
        Forced: number | null;
        /**
         * @description What `forced` leads to.
         * @enum {unknown}
         */
        Gain: "stone" | "game" | "stone_or_game" | null;
        /** @description The budget of blocks, if it cut a search short. */
        CutAt: number | null;
        /** @description The bans in force as the board stands. */
        Bans: components["schemas"]["Ban"][];
        /** @description The move that the side to move may not play. It is in no list of moves. */
        Banned: (components["schemas"]["Ban"] & {
            /** @constant */
            code: "shuttle_banned";
            /** @description In English. */
            reason: string;
        }) | null;
        /** @description The quiet plies that draw the game here: the move limit, or the endgame limit. */
        MoveLimit: number | null;
        /** @description How many stones the pending move has still to take, or 0. */
        CapturesOwed: number;
        /** @description The stones that the pending move may take next. */
        Removable: string[];
        /** @description The mills that stand. */
        Mills: string[][];
        PlyNumber: {
            side: components["schemas"]["Color"];
            /** @description That of the move, from 1. */
            number: number;
        };
        Line: {
            value: components["schemas"]["Value"];
            distance: components["schemas"]["Distance"];
            forced: components["schemas"]["Forced"];
            gain: components["schemas"]["Gain"];
            /** @description The move itself, and then best play. */
            plies: (components["schemas"]["PlyNumber"] & {
                move: components["schemas"]["Move"];
            })[];
            cut_at: components["schemas"]["CutAt"];
        };
        /** @description The board as it stands, with any mill that waits for its capture. */
        SetupState: components["schemas"]["State"] & {
            captures_owed: components["schemas"]["CapturesOwed"];
        };
        Error: {
            error: string;
            /**
             * @description Present if the database is the cause.
             * @enum {unknown}
             */
            fault?: "no_database" | "not_solved" | "no_distances" | "damaged" | "wrong_rules" | "newer_format" | "io" | "busy";
            /** @description A command that mends the fault, to be run on the server's machine. */
            command?: string;
            /** @description The kind of a mistake in the request, where it has a name. */
            code?: string;
            /** @description With `code`: the particulars of the mistake. */
            arguments?: {
                [key: string]: string;
            };
        };
        Database: {
            /** @description What `db` takes. */
            name: string;
            /** @description The built-in game with these rules, if any. */
            variant: string | null;
            /** @description The rules as a board file. Under a handicap, `stones` lists White's and Black's. */
            rules: {
                name: string;
                move_limit: number | null;
                distance: components["schemas"]["DistanceTo"];
                endgame_limit?: number | null;
                /** @enum {unknown} */
                captures?: "one" | "each-mill";
                /** @enum {unknown} */
                shuttle?: "allowed" | "banned";
            } & {
                [key: string]: unknown;
            };
            board: {
                /** @description In reading order; a1 is file 0, rank 0. */
                points: {
                    name: string;
                    file: number;
                    rank: number;
                }[];
                /** @description A line of three is a mill. */
                lines: string[][];
            };
            start: components["schemas"]["Position"];
            has_distances: boolean;
            sectors: number;
            solved_sectors: number;
            /** @description The built-in game that these rules are, or are a change of. */
            based_on: string | null;
            /** @description Every rule but the board. */
            rule_list: {
                /** @description As in a board file. */
                key: string;
                /** @description As an option spells it. */
                value: string;
                /** @description The rule in English. */
                words: string;
                /** @description Whether the game of `based_on` has this value. */
                usual: boolean;
            }[];
            start_state: components["schemas"]["State"];
            /** @description The start if Black begins. */
            black_start: components["schemas"]["Position"];
        };
        Evaluation: {
            value: components["schemas"]["Value"];
            distance: components["schemas"]["Distance"];
        };
        RatedMove: {
            move: components["schemas"]["Move"];
            value: components["schemas"]["Value"];
            distance: components["schemas"]["Distance"];
            spoilt: components["schemas"]["Spoilt"];
            reasons: ("closes_mill" | "blocks_mill" | "opens_mill" | "threatens_mill" | "double_mill" | "double_threat" | "shuts_in" | "only_move")[];
            /** @description With `traps`: the chance that the opponent goes wrong soon. It is 0 for a win, and null for a move that is not among the best or was not searched deeply enough. */
            traps?: number | null;
            /** @description With `merge_symmetric`: the other moves that this one stands for. */
            symmetric?: components["schemas"]["Move"][];
            forced: components["schemas"]["Forced"];
            gain: components["schemas"]["Gain"];
        };
        Rating: {
            position: components["schemas"]["Position"];
            value: components["schemas"]["Value"];
            distance: components["schemas"]["Distance"];
            distance_to: components["schemas"]["DistanceTo"];
            spoilt: components["schemas"]["Spoilt"];
            to_move: components["schemas"]["Color"];
            capture_pending: boolean;
            ending: components["schemas"]["Cause"];
            bans: components["schemas"]["Bans"];
            move_limit: components["schemas"]["MoveLimit"];
            banned: components["schemas"]["Banned"];
            captures_owed: components["schemas"]["CapturesOwed"];
            removable: components["schemas"]["Removable"];
            /** @description Best first. */
            moves: components["schemas"]["RatedMove"][];
            /** @description With `line`. */
            line?: components["schemas"]["Move"][];
            cut_at: components["schemas"]["CutAt"];
            forced: components["schemas"]["Forced"];
            gain: components["schemas"]["Gain"];
        };
        Game: {
            start: components["schemas"]["Position"];
            /** @description The whole turns played. */
            moves: components["schemas"]["Move"][];
            /** @description After those turns. */
            position: components["schemas"]["Position"];
            /** @description A further move that has closed a mill and lacks a victim. */
            pending: string | null;
            to_move: components["schemas"]["Color"];
            mills: components["schemas"]["Mills"];
            ending: components["schemas"]["Ending"];
            /** @description The side to move at `start`. */
            first: components["schemas"]["Color"];
            /** @description `position` as data. */
            state: components["schemas"]["State"];
            /** @description The last of `moves`. */
            last_move: components["schemas"]["MoveParts"] | null;
            /** @description The whole turns that can be played. */
            legal: components["schemas"]["MoveParts"][];
            /** @description With `partial`: why the moves after these were not played. */
            refused: components["schemas"]["Error"] | null;
            banned: components["schemas"]["Banned"];
            captures_owed: components["schemas"]["CapturesOwed"];
            removable: components["schemas"]["Removable"];
            /** @description `pending` as data. */
            begun: components["schemas"]["Begun"] | null;
            /** @description One for each of `moves`, and one for the ply to come. */
            numbering: components["schemas"]["PlyNumber"][];
            /** @description With `ahead`: each placement, slide or flight of `legal` that closes a mill. */
            mill_steps?: components["schemas"]["Begun"][];
        };
        ReviewedMove: {
            number: number;
            side: components["schemas"]["Color"];
            position: components["schemas"]["Position"];
            move: components["schemas"]["Move"];
            before: components["schemas"]["Value"];
            after: components["schemas"]["Value"];
            distance_before: components["schemas"]["Distance"];
            distance_after: components["schemas"]["Distance"];
            mistake: boolean;
            /** @description The moves that keep the value. */
            best: components["schemas"]["Move"][];
            forced_before: components["schemas"]["Forced"];
            gain_before: components["schemas"]["Gain"];
            forced_after: components["schemas"]["Forced"];
            gain_after: components["schemas"]["Gain"];
            /** @description For a mistake, the best play after it. */
            refutation: components["schemas"]["Move"][];
        };
        Review: {
            /** @description The game's number in its file; here it is 1. */
            game: number;
            tags: {
                [key: string]: string;
            };
            result: components["schemas"]["Result"];
            distance_to: components["schemas"]["DistanceTo"];
            moves: components["schemas"]["ReviewedMove"][];
            end: {
                position: components["schemas"]["Position"];
                side: components["schemas"]["Color"];
                value: components["schemas"]["Value"];
                distance: components["schemas"]["Distance"];
                ending: components["schemas"]["Cause"];
                /** @description If a capture is pending. */
                captures: {
                    move: components["schemas"]["Move"];
                    value: components["schemas"]["Value"];
                    distance: components["schemas"]["Distance"];
                }[];
            };
            forfeit?: components["schemas"]["Forfeit"];
            /** @description The rules of play, in words. */
            rules?: string;
            file?: null;
            /** @description The player's name. */
            white?: string | null;
            /** @description The player's name. */
            black?: string | null;
            cut_at: components["schemas"]["CutAt"];
        };
        ReadGames: {
            /** @description A game with a fault is an error, and also a game if any plies before the fault are legal. A position is a game of no moves. */
            games: (components["schemas"]["ReadGame"] | components["schemas"]["Error"])[];
            /** @description Text that was passed over, though it may have been meant as moves. They are strings, unless `codes` is given. */
            warnings: (string | components["schemas"]["Error"])[];
        };
        ReadGame: {
            tags: {
                [key: string]: string;
            };
            start: components["schemas"]["Position"];
            /** @description What comes before the first move. */
            comment: string;
            moves: components["schemas"]["Ply"][];
            /** @description A last mill that lacks a victim. */
            pending: string | null;
            result: components["schemas"]["Result"];
            first: components["schemas"]["Color"];
            forfeit: components["schemas"]["Forfeit"];
        };
        /** @description A game as /api/read gives it, in which every key may be left out. */
        Record: {
            tags?: {
                [key: string]: string;
            };
            start?: components["schemas"]["Position"];
            /** @description What comes before the first move. */
            comment?: string;
            moves?: components["schemas"]["Ply"][];
            /** @description A last mill that lacks a victim. */
            pending?: string | null;
            result?: components["schemas"]["Result"];
            first?: components["schemas"]["Color"];
            forfeit?: components["schemas"]["Forfeit"];
        };
        Counts: {
            /** @description Counting every board. */
            wins: number;
            /** @description Counting every board. */
            draws: number;
            /** @description Counting every board. */
            losses: number;
            /** @description Counting each symmetry class once. */
            win_classes: number;
            /** @description Counting each symmetry class once. */
            draw_classes: number;
            /** @description Counting each symmetry class once. */
            loss_classes: number;
            bytes: number;
            longest_win: number | null;
            longest_win_position: string | null;
            /** @description Boards by distance, from 0. */
            win_histogram: number[];
            longest_loss: number | null;
            longest_loss_position: string | null;
            /** @description Boards by distance, from 0. */
            loss_histogram: number[];
        };
        Statistics: {
            variant: string;
            move_limit: number | null;
            endgame_limit: number | null;
            distance_to: components["schemas"]["DistanceTo"];
            sectors_in_game: number;
            total: components["schemas"]["Counts"];
            /** @description Those that are solved. */
            sectors: (components["schemas"]["SectorName"] & components["schemas"]["Counts"] & {
                move_limit: components["schemas"]["MoveLimit"];
            })[];
            /** @description With `partial`: the solved sectors that were left out, each with its fault. */
            unreadable?: (components["schemas"]["SectorName"] & components["schemas"]["Error"])[];
        };
        Puzzle: {
            position: components["schemas"]["Position"];
            distance: components["schemas"]["Distance"];
            distance_to: components["schemas"]["DistanceTo"];
            move: components["schemas"]["Move"];
            line: components["schemas"]["Move"][];
            to_move: components["schemas"]["Color"];
            value: components["schemas"]["Value"];
            /**
             * @description What the last ply of `line` does; null if the puzzle has no length.
             * @enum {unknown}
             */
            ends_with: "end" | "capture" | "opponent_capture" | "placement" | "opponent_placement" | null;
            /** @description In English. */
            task: string;
            /**
             * @description A `board` may not arise in play.
             * @enum {unknown}
             */
            source: "play" | "record" | "board";
            record: {
                file: null;
                game: number;
                white: string | null;
                black: string | null;
                /** @description That of the move. */
                number: number;
                /** @description Null if the record stops there. */
                played: string | null;
                /** @description Whether it stood in a variation, and not in the game. */
                variation: boolean;
            } | null;
            forced: components["schemas"]["Forced"];
            gain: components["schemas"]["Gain"];
        };
        ChosenMove: {
            move: components["schemas"]["Move"];
        };
        PuzzleLengths: {
            lengths: number[];
        };
        /** @description A position as data. */
        State: {
            /** @description By the name of their point. */
            stones: {
                [key: string]: components["schemas"]["Color"];
            };
            to_move: components["schemas"]["Color"];
            in_hand: {
                white: number;
                black: number;
            };
            quiet_plies: number;
            bans: components["schemas"]["Bans"];
            move_limit: components["schemas"]["MoveLimit"];
        };
        /** @description A move as data. */
        MoveParts: {
            move: components["schemas"]["Move"];
            /** @description The move without its captures, as `pending` first names it. */
            step: string;
            /** @description Null for a placement. */
            from: string | null;
            to: string;
            victims: string[];
            /** @description In `legal`, with `ahead`: the board after the move. */
            stones?: {
                [key: string]: components["schemas"]["Color"];
            };
        };
        /** @description The way back from a shuttle, which its side may not take on its next move. */
        Ban: {
            side: components["schemas"]["Color"];
            move: components["schemas"]["Move"];
            from: string;
            to: string;
        };
        /** @description A move that has closed a mill and lacks victims. */
        Begun: components["schemas"]["MoveParts"] & {
            /** @description The board as it stands, with an `x` for each capture that is owed. */
            position: string;
            owed: number;
            /** @description The move before its last victim; null if it has none. */
            back: string | null;
            /** @description One for each stone that may be taken next. */
            next: {
                victim: string;
                /** @description With this victim added. */
                move: components["schemas"]["Move"];
                /** @description The whole turns that it can still become, named as they are with no move pending. */
                turns: components["schemas"]["Move"][];
            }[];
            state: components["schemas"]["State"];
            mills: components["schemas"]["Mills"];
        };
        Ending: {
            /** @enum {unknown} */
            cause: "two_stones" | "mill" | "blocked" | "full_board" | "move_limit" | "repetition" | "time" | "resignation";
            /** @enum {unknown} */
            winner: "white" | "black" | null;
            result: components["schemas"]["Result"];
        } | null;
        Setup: {
            state: components["schemas"]["SetupState"];
            /** @description Before that mill. */
            position: components["schemas"]["Position"];
            /** @description The move that closed it. */
            pending: string | null;
            ending: components["schemas"]["Ending"];
            /** @description Why the set-up cannot arise. `moves` are then not played. */
            problem: (components["schemas"]["Error"] & {
                /** @description The likeliest set-up with the same stones that can arise. */
                cure: components["schemas"]["SetupState"] | null;
                other_cures: components["schemas"]["SetupState"][];
            }) | null;
            /** @description Every ban that this board could have. */
            possible_bans: components["schemas"]["Ban"][];
            /** @description `state` as a text, with an `x` for each capture that is owed. */
            text: string;
        };
        SectorName: {
            mover: number;
            opponent: number;
            hand_mover: number;
            hand_opponent: number;
        };
        /**
         * @description How the side that `result` names lost, if the board does not show it.
         * @enum {unknown}
         */
        Forfeit: "time" | "resignation" | "illegal_move" | "engine_failure" | null;
        Ply: {
            move: components["schemas"]["Move"];
            mark?: string;
            comment?: string;
            /** @description Each is played instead of this ply. */
            variations?: components["schemas"]["Variation"][];
        };
        Variation: {
            /** @description What comes before the first move. */
            comment?: string;
            moves?: components["schemas"]["Ply"][];
            /** @description A last mill that lacks a victim. */
            pending?: string | null;
        };
        /** @description One for each game with a fault. The plies before a fault count. */
        Faults: components["schemas"]["Error"][];
        /** @description Text that was passed over, though it may have been meant as moves. */
        Warnings: string[];
        Openings: {
            position: components["schemas"]["Position"];
            value: components["schemas"]["Value"];
            distance: components["schemas"]["Distance"];
            /** @description Its legal moves. */
            replies: number;
            /** @description Those that lower its value. */
            losing_replies: number;
            /** @description The repertoire's move here. */
            choice: string | null;
            distance_to: components["schemas"]["DistanceTo"];
            counts: {
                plies: number;
                positions: number;
                wins: number;
                draws: number;
                losses: number;
            }[];
            positions: {
                plies: number;
                start: components["schemas"]["Position"];
                /** @description A legal way there from `start`. */
                moves: components["schemas"]["Move"][];
                position: components["schemas"]["Position"];
                value: components["schemas"]["Value"];
                distance: components["schemas"]["Distance"];
                /** @description Its legal moves. */
                replies: number;
                /** @description Those that lower its value. */
                losing_replies: number;
                /** @description The repertoire's move here. */
                choice: string | null;
            }[];
        };
        Summary: {
            games: number;
            players: {
                name: string;
                games: number;
                moves: number;
                /** @description The share of the moves that kept the value. */
                kept: number | null;
                mistakes: number;
                mistakes_by_phase: {
                    placing: number;
                    moving: number;
                    flying: number;
                };
            }[];
            /** @description Where most went wrong, merged by symmetry. */
            positions: {
                position: components["schemas"]["Position"];
                to_move: components["schemas"]["Color"];
                value: components["schemas"]["Value"];
                mistakes: number;
                first: {
                    file: null;
                    game: number;
                    ply: number;
                };
                played: {
                    move: components["schemas"]["Move"];
                    value: components["schemas"]["Value"];
                    times: number;
                }[];
                /** @description The moves that would have held. */
                best: components["schemas"]["Move"][];
            }[];
            errors: components["schemas"]["Faults"];
            warnings: components["schemas"]["Warnings"];
            /** @description With `mistakes`: how many positions there are, listed or not. */
            position_count?: number;
            /** @description With `mistakes`: each of them, in the order of the games. */
            mistakes?: (components["schemas"]["PlyNumber"] & {
                player: string;
                game: number;
                /** @description From 1. */
                ply: number;
                move: components["schemas"]["Move"];
            })[];
        };
        RecordedPuzzles: {
            puzzles: components["schemas"]["Puzzle"][];
            errors: components["schemas"]["Faults"];
            warnings: components["schemas"]["Warnings"];
        };
        Zugzwangs: {
            sector: string;
            distance_to: components["schemas"]["DistanceTo"];
            positions: {
                /** @enum {unknown} */
                kind: "mutual" | "costs_draw" | "costs_win";
                position: components["schemas"]["Position"];
                value: components["schemas"]["Value"];
                distance: components["schemas"]["Distance"];
                other_to_move: {
                    value: components["schemas"]["Value"];
                    distance: components["schemas"]["Distance"];
                };
            }[];
            counts: {
                mutual: number;
                costs_draw: number;
                costs_win: number;
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
