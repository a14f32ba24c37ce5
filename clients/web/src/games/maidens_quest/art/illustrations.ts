/** Which picture each card of the classic pack shows. Any other card shows its section's. */

import type { Section } from "../lookup";
import type { PictureName } from "./pictures";

const BY_SECTION: Record<Section, PictureName> = {
  maidens: "crown",
  captors: "crown",
  health: "heart",
  heirlooms: "gem",
  dresses: "dress",
  items: "pouch",
  obstacles: "imp",
  saviours: "person",
  treasures: "gem",
  gifts: "gift",
};

const CARDS: Partial<Record<PictureName, string>> = {
  anvil: "grit",
  bell: "vesper_bell bell_ringer herald_trumpet",
  bird: "cross_goose one_eyed_raven gargoyle_roost",
  book: "overdue_spellbook pocket_psalter biting_books etiquette_tutor keeper_of_names",
  boot: "felt_slippers swallow_boots greased_landing",
  bow: "yew_bow arrow_slit borrowed_sling",
  broom: "runaway_broom chimney_sweep",
  candle: "votive_candle wayside_shrine hope",
  cat: "sulking_cat curiosity",
  cauldron: "old_cauldron head_cook flask_of_soup",
  chest: "dusty_trunk music_box dumb_waiter high_shelf",
  clock: "brass_astrolabe thirteenth_chime the_orrery patience",
  cloud: "cold_draught storm_in_the_rafters moth_cloud temper",
  crown: "pearl_diadem",
  door: "riddling_door hungry_wardrobe",
  dragon: "wyvern old_cinder",
  egg: "phoenix_egg",
  feather: "magpie_feather second_wind whispered_tip",
  flask: "jar_of_lightning smelling_salts",
  gate: "rusted_gate living_portcullis",
  ghost: "lost_ghost chapel_wraith the_hush hall_of_echoes",
  hammer: "forge_hammer rolling_pin giants_gauntlet",
  hat: "court_hexer failed_wizard baron_mildew",
  helm: "empty_armour guard_captain headless_champion retired_knight",
  hound: "kennel_hounds",
  key: "ring_of_picks soap_key stewards_key spare_key",
  lantern: "sextons_lantern wandering_friar",
  leaf: "garlic_braid dowsing_twig ivy_colossus mother_bramble pressed_flower overgrown_well",
  letter: "forged_invitation kind_letter tax_clerk",
  lock: "locked_pantry seven_lock_vault warden_hasp",
  lute: "silver_lute jilted_minstrel endless_waltz",
  map: "servants_map",
  mask: "fox_mask false_moustache smiling_chancellor mischief",
  mirror: "hand_mirror the_reflection",
  moon: "moon_in_a_pail countess_gloam daydream",
  mouse: "clockwork_mouse cellar_rats rat_queen",
  needle: "darning_kit golden_needle bent_hatpin saints_thimble knitted_scarf",
  pan: "warming_pan",
  person: "dozing_porter homesick_page weeping_statue",
  portrait: "gossiping_portrait",
  pouch: "bottomless_purse",
  rope: "knotted_sheets",
  shield: "pot_lid tortoise_brooch",
  spider: "attic_weaver",
  spoon: "talking_teaspoon",
  stairs: "creaking_stair",
  sword: "fire_poker garden_shears butter_knife swinging_blades duelling_twins dawn_blade",
  tart: "plum_tart",
  teacup: "tea_leaves calm",
  troll: "stair_troll",
  wand: "comet_wand chalk_stub curtain_rod wishbone",
  waves: "flooded_gallery laundress",
};

const BY_CARD = new Map(
  Object.entries(CARDS).flatMap(([picture, cards]) =>
    cards.split(" ").map((card) => [card, picture as PictureName]),
  ),
);

export const pictureOf = (card: string, section: Section) => BY_CARD.get(card) ?? BY_SECTION[section];
