"""What a GM prepares and hands out: packs, encounters, handouts and pictures."""

from zorome.table.preparing import encounters, handouts, packs, scenes

GAME_COMMANDS = (scenes.EditScene, scenes.SetPortrait, packs.SaveEntry, packs.PutEntries)
TABLE_COMMANDS = (*handouts.COMMANDS, *encounters.COMMANDS)
