// Edit a TOML file whole, for whatever no form covers.

import { make } from "../page/dom";
import { form, labelled, openDialog, submitButton } from "./elements";
import { ask, type Session, say } from "./session";

export async function editFile(session: Session, file: string): Promise<void> {
  const area = make("textarea", "toml");
  // The text is only good for this version, however often the page is refreshed behind it.
  const { version } = session.state;
  try {
    area.defaultValue = (await ask<{ text: string }>(`toml?${new URLSearchParams({ file })}`)).text;
  } catch (error) {
    say((error as Error).message, true);
    return;
  }
  area.spellcheck = false;
  const save = async () => {
    if (await session.change({ do: "file", file, text: area.value, version })) dialog.close();
  };
  const dialog = openDialog(file, form("", save, labelled("Its text", area), submitButton("Save")));
  area.focus();
  area.setSelectionRange(0, 0);
}
