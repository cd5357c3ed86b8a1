# The globals that Castellan gives to scripts, for the linter selene.
base: lua51
globals:
  command: { any: true }
  map: { any: true }
  on_creature: { any: true }
  on_map: { any: true }
  on_object: { any: true }
  on_player: { any: true }
  on_quest: { any: true }
  on_trigger: { any: true }
