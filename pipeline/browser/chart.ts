// A chart's page: its table, the sheet that tells of a cell, and the form that runs its plan.

import { startCellSheet } from "./page/cell_sheet";
import { readPageData } from "./page/data";
import { startForm } from "./page/form";
import { showChosenForm } from "./page/procedures";
import { startTable } from "./page/table";

const { details, plans } = readPageData();
startTable();
startCellSheet(details);
if (plans.length) startForm(showChosenForm(plans));
