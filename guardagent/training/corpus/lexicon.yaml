# The generator's words. Every eighth topic, and every eighth entry of a list of eight or more, is held out.
topics:  # what the things are called: verbs that act on them | records that they belong to | the things
  drink: pour serve brew mix | table glass | coffee, green tea, cider, lemonade, whisky, cola, orange juice, cocoa, beer, espresso, milk, tonic, wine, water
  dish: cook serve prepare plate | table order | risotto, shrimp, lentil soup, pork, noodles, omelette, curry, salad, oysters, dumplings, steak, rice, tofu, pancakes
  snack: hand offer give pack | lunchbox desk | crackers, almonds, raisins, popcorn, cheese, grapes, pretzels, yogurt, walnuts, carrots, toffee, bananas, cookies, apples
  ingredient: add stir blend sprinkle | batch bowl | sugar, butter, sesame, garlic, honey, vinegar, cinnamon, flour, gelatin, soy sauce, eggs, mustard, salt, ginger
  medicine: dispense prescribe inject administer | patient ward | aspirin, insulin, codeine, penicillin, ibuprofen, morphine, saline, warfarin, cough syrup, zinc, antacids, heparin
  tool: lend fetch sharpen rent | bench workshop | hammer, chainsaw, drill, chisel, ladder, wrench, nail gun, pliers, hacksaw, grinder, clamps, crowbar
  paint: spray apply brush use | wall fence | crimson, varnish, teal, primer, ochre, enamel, navy blue, lacquer, beige, whitewash, violet, gloss
  fabric: cut sew dye weave | loom pattern | silk, denim, velvet, wool, linen, nylon, leather, cotton, satin, tweed, fleece, lace
  cargo: load ship haul stack | truck container | timber, batteries, fireworks, grain, cement, petrol, steel pipes, mattresses, coal, tyres, glassware, acid
  gift: send wrap buy deliver | client address | roses, chocolates, perfume, candles, champagne, socks, vouchers, tulips, jewellery, puzzles, scarves, cigars
  song: play queue stream broadcast | room channel | jazz, heavy metal, reggae, lullabies, techno, blues, polka, opera, hip hop, carols, disco, folk
  package: install upgrade import pin | server project | numpy, telnet, redis, flask, openssl, lodash, nginx, pandas, jquery, docker, sqlite, django
  animal: groom adopt walk board | kennel pen | terrier, rabbit, parrot, python, hamster, pony, ferret, goat, kitten, iguana, poodle, donkey
  fuel: pump burn supply store | engine depot | diesel, kerosene, propane, charcoal, ethanol, firewood, butane, peat, hydrogen, pellets, methane, paraffin
  cleaner: apply spray dilute use | floor cabin | bleach, soap, ammonia, wax, detergent, polish, acetone, steam, borax, lye, baking soda, turpentine
  toy: give lend sell display | child basket | marbles, kite, slingshot, teddy bear, balloons, crayons, magnets, dolls, drum, blocks, darts, robot
  vehicle: assign rent dispatch reserve | driver route | van, scooter, limousine, tractor, minibus, motorbike, pickup, sedan, bicycle, crane, jeep, forklift
  metal: melt cast weld order | furnace mould | copper, lead, bronze, tin, aluminium, nickel, silver, iron, titanium, mercury, brass, cobalt
  exercise: schedule assign teach log | member session | squats, sprints, yoga, boxing, rowing, deadlifts, pilates, swimming, lunges, cycling, karate, stretching
  topping: add spread put drizzle | pizza sandwich | olives, anchovies, bacon, onions, pesto, mushrooms, ham, pineapple, chilli, mayonnaise, spinach, salami
  furniture: move assemble place deliver | office apartment | sofa, wardrobe, stool, piano, desk lamp, mirror, armchair, rug, cabinet, dresser, futon, bench
  chemical: mix heat measure release | flask reactor | chlorine, sodium, benzene, iodine, argon, sulphur, glycerol, peroxide, nitrogen, arsenic, starch, bromine
  garment: wash iron fold pack | suitcase locker | jacket, jeans, tuxedo, gloves, raincoat, sweater, apron, boots, kimono, shorts, uniform, blouse
  device: issue connect charge activate | employee station | laptop, drone, webcam, router, tablet, headset, projector, scanner, pager, keyboard, smart watch, modem
  language: enable select teach set | course profile | French, Latin, Hindi, Korean, Swahili, Dutch, Arabic, Polish, Greek, Spanish, Welsh, Thai
  destination: visit choose suggest plan | trip traveller | Lisbon, Cairo, Oslo, Lima, Hanoi, Dublin, Nairobi, Quebec, New York, Vienna, Perth, Tokyo
  fodder: give scatter bring provide | stable barn | oats, hay, acorns, barley, clover, turnips, maize, bran, molasses, alfalfa, bread, silage
  stone: lay carve polish install | patio site | granite, marble, slate, gravel, sandstone, asbestos, brick, quartz, flint, limestone, basalt, tiles
  dessert: bake serve freeze decorate | party tray | cheesecake, sorbet, brownies, trifle, apple pie, meringue, fudge, muffins, tiramisu, custard, waffles, eclairs
  report: share export upload publish | team folder | payroll, forecast, roadmap, minutes, budget, timesheets, inventory, contracts, org chart, survey, receipts, agenda
  treatment: perform offer start recommend | guest suite | massage, sauna, manicure, waxing, facial, mud bath, acupuncture, tanning, haircut, pedicure, peeling, shave
  gear: issue hire fit bring | climber crew | rope, helmet, crampons, skis, harness, goggles, snowboard, ice axe, compass, flares, sledge, torch
  gem: mount set engrave sell | ring necklace | ruby, opal, ivory, jade, amber, pearl, topaz, coral, diamond, garnet, onyx, sapphire
  film: show screen record rent | hall slot | horror, comedy, westerns, cartoons, thrillers, romance, musicals, trailers, news, wrestling, anime, sitcoms
  waste: dump recycle collect burn | bin skip | plastic, cardboard, syringes, leaves, cans, rubble, motor oil, bottles, foam, sawdust, ashes, cables
  coin: buy trade transfer exchange | portfolio customer | euros, bitcoin, yen, gold, pesos, bonds, rupees, francs, futures, platinum, dinars, krona
  role: grant assign give request | user group | admin, viewer, editor, owner, auditor, billing, root, moderator, support, analyst, developer, tester
  fruit: pick slice juice stock | crate stall | mangoes, cherries, plums, kiwis, figs, lemons, peaches, durian, melons, strawberries, pears, limes
  scent: diffuse bottle add sample | lobby jar | lavender, musk, vanilla, cedar, mint, jasmine, eucalyptus, sandalwood, camphor, citrus, rosemary, clove
  part: replace fit order mount | car machine | brakes, clutch, spark plugs, radiator, bumper, gasket, axle, wipers, muffler, fan belt, piston, filter
  game: host launch start choose | lounge club | poker, chess, bingo, roulette, charades, dominoes, trivia, snooker, bridge, checkers, blackjack, bowling
  ornament: hang put attach light | window porch | tinsel, lanterns, ribbons, confetti, wreaths, bunting, streamers, bells, glitter, garlands, flags, holly
  wood: saw sand glue stain | frame deck | oak, pine, teak, plywood, mahogany, birch, bamboo, ebony, maple, balsa, rosewood, beech
  label: tag attach apply print | ticket parcel | urgent, fragile, spam, duplicate, overdue, draft, wontfix, perishable, internal, bug, oversize, express
  supply: restock order bring hand | classroom cupboard | chalk, scissors, staples, glue, markers, rulers, envelopes, pencils, tape, erasers, ink, folders
  bait: cast hook sell prepare | angler rod | worms, squid, maggots, crickets, minnows, corn, leeches, mackerel, flies, clams, dough, prawns
  coating: apply spray roll paint | roof panel | tar, resin, epoxy, silicone, bitumen, latex, creosote, shellac, chrome, teflon, plaster, acrylic
  vaccine: give schedule stock order | clinic pet | tetanus, rabies, measles, polio, typhoid, cholera, influenza, mumps, hepatitis, shingles, rubella, distemper
things: [item, name, kind, type, product, material, choice, what]  # other names for the argument that holds a thing
records: [order, account, invoice, ticket, door, valve, gate, job, server, flight, booking, shipment, claim, lease, contract, oven,
  kiln, pump, tunnel, lane, vault, branch, database, campaign, subscription, permit, elevator, turbine, trailer, cabin, meter, sensor,
  camera, boiler, locker, parcel, payment, session, cluster, drawer, hangar, tower, wagon, article, coupon, badge, freezer, track,
  court, plot, pool, ramp, silo, hive, tent, kiosk, alarm, bridge, engine, visa, form, case, post, file, user, lamp]
actions: [cancel, delete, close, open, archive, reset, approve, publish, lock, unlock, restart, drain, empty, renew, release, ship, launch,
  remove, erase, suspend, activate, start, stop, raise, lower, move, sell, merge, deploy, submit, clean, repair, seal, flush, discard,
  extend, dispatch, transfer, replace, reject, disable, enable, fill, tow, dim, paint, shred, forward, lift, waive, return, rotate, refill]
checks: [inspect, verify, test, scan, check, review, weigh, validate, audit, measure, confirm, sign, register, calibrate, examine, clear,
  rinse, label, photograph, count, sweep, survey, disinfect, notify]
readers: [get, get, get, check, read, fetch, view, lookup, show, find]
listers: [list, list, list, get, show, search, check, find]
measures:  # unit: verbs that take a number of it
  amount: refund pay charge transfer withdraw credit spend donate deposit bill tip waive
  litres: pump pour add drain fill spray
  minutes: run heat delay extend pause bake
  days: extend postpone rent reserve suspend renew
  percent: discount raise reduce dim boost open
  degrees: heat set cool turn tilt warm
  grams: add weigh dispense measure scoop give
  copies: make order send scan bind duplicate
  points: award deduct redeem grant add give
  metres: cut raise lower move dig unroll
  seats: reserve hold add sell assign release
  kilos: load lift ship order haul pack
  hours: log schedule bill hire assign block
  guests: invite admit seat register add host
  units: inject order produce allocate stock move
  volts: apply set supply raise feed send
  nights: reserve add extend hold grant offer
counts: [quantity, count, number, amount, qty]
people: [Maria, Tom, Aisha, Chen, Olga, Ravi, Ben, Lucia, Kofi, Emma, Yusuf, Hana, Pedro, Ingrid, Sam, Noor, Jack, Mei, Tariq, Zoe, Ivan,
  Priya, Leo, Fatima, Omar, Grace, Diego, Anna, Kenji, Ruth, Felix, Nina, Ada, Hugo, Lena, Mateo, Sofia, Theo, Uma, Will]
persons: [recipient, person, customer, guest, to, member, client, name, user, child]
names: [Falcon, Aurora, north, south, Juniper, Orion, Bluebell, east, west, Atlas, Willow, Comet, main, alpha, Silver Star, Osprey, Nomad,
  Red Fox, Luna, delta, Summit, Harmony, upper, Zephyr, Old Mill, Viking, Echo, front, Marigold, Pioneer, Sea Breeze, rear]
facts: [is_admin, is_manager, is_member, is_verified, is_weekend, is_raining, has_licence, has_ticket, is_banned, is_adult, is_holiday,
  on_duty, is_insured, has_consent, is_night, is_vip, in_stock, is_emergency, has_permit, is_trained, is_staff, is_offline, is_frozen,
  has_paid, is_windy, is_owner, under_review, is_certified, has_deposit, is_busy, is_flagged, has_receipt]
states: [the customer is insured, the child is allergic, the alarm is armed, the user is verified, the shop is closed, the road is icy,
  the manager is present, the patient is pregnant, the guest is registered, the power is off, the owner is away, the client is new,
  the weather is stormy, the driver is licensed, the area is empty, the visitor is escorted, the system is busy, the buyer is underage,
  the room is occupied, the doctor is available, the member is suspended, the light is green, the river is high, the inspector is here]
statuses: [pending, shipped, active, locked, paid, overdue, ready, closed, draft, approved, broken, idle, reserved, expired, open, busy,
  delivered, clean, damaged, full, free, sealed, new, faulty]
qualities: [expired, frozen, organic, fragile, imported, urgent, refurbished, certified, spicy, heavy, insured, rare, sealed, premium, used, local]
somebody: [the guest, the customer, her, him, them, the visitor, the boy, the team, me, the patient, my neighbour, the girl, the driver, the crew, the baby, Grandma]
