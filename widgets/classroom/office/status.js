/** How a student is getting on. */
import { t } from "../../kit/words.js";

/** For each status: its words, and whether it calls for the teacher. @type {Record<string, [string, boolean]>} */
export const STATUS = {
  unseated: [t("needs a seat"), true],
  stuck: [t("stuck"), true],
  away: [t("away"), true],
  covered: [t("sitting out"), true],
  absent: [t("not here"), false],
  here: [t("here"), false],
  homework: [t("at their homework"), false],
  held: [t("waiting for the class"), false],
  finished: [t("finished"), false],
};
