// A chart's page: its table, the sheet that tells of a cell, and the screen that plays its plans.

import { startCellSheet } from "./page/cell_sheet";
import { readPageData } from "./page/data";
import { startTable } from "./page/table";
import { startPlay } from "./play/start";

const { details, play } = readPageData();
// First, since it decides whether the table is in view.
if (play.forms.length) startPlay(play);
startTable();
startCellSheet(details);
