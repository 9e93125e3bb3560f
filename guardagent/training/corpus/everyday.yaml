# Everyday words and phrases for the yes/no logic questions, written by a model.

places:  # place: role | six verb phrases that a rule could allow or forbid
  the rooftop garden: resident | pick the tomatoes, light a barbecue, bring a dog, play music after ten, use the hose, sit on the wall
  the climbing gym: climber | use loose chalk, lead a route, film other people, borrow a harness, train barefoot, eat on the mats
  the chemistry lab: student | work alone, wear contact lenses, dilute the acid, open the fume hood, store samples overnight, listen to podcasts
  the night train: passenger | swap berths, drink wine, lower the window, board with a bicycle, order breakfast in bed, stand in the corridor
  the dairy farm: farmhand | drive the tractor, feed the calves, take milk home, burn straw, move the bull, sleep in the loft
  the server room: technician | reboot a switch, unplug cables, prop the door open, adjust the cooling, escort a guest, photograph the racks
  the maternity ward: visitor | bring flowers, stay overnight, hold the baby, use the kettle, make phone calls, sit on the bed
  the covered market: trader | sell hot food, shout prices, park behind the stall, hand out samples, pack up early, run a generator
  the county court: reporter | record the hearing, name the witness, approach the bench, type on a laptop, sketch the judge, leave during testimony
  the youth hostel: guest | cook after midnight, dry boots indoors, choose a top bunk, invite friends in, check out late, hang washing on the balcony
  the golf course: golfer | hire a buggy, wear jeans, start at the tenth hole, retrieve balls from the pond, practise on the green, bring a caddie
  the building site: labourer | operate the hoist, climb the scaffold, mix concrete, smoke by the gate, take offcuts home, wear shorts
  the primary school: pupil | trade stickers, run on the grass, wear earrings, walk home alone, write in pen, bring sweets
  the open-plan office: employee | eat at a desk, dim the lights, take calls on speaker, pin up posters, move the furniture, work past eight
  the nature reserve: walker | leave the path, gather mushrooms, fly a drone, feed the ponies, paddle in the stream, ride a bike
  the airport lounge: traveller | take a shower, nap on the sofas, carry food out, sign in a companion, print documents, pour spirits
  the allotment: tenant | keep hens, build a shed, plant fruit trees, spray weedkiller, sell the produce, dig a pond
  the hotel kitchen: apprentice | sharpen the knives, taste the sauces, plate desserts, order stock, change the menu, light the grill
  the ice rink: skater | skate backwards, carry a toddler, attempt jumps, play tag, lean on the barrier, bring a hockey stick
  the recording studio: musician | touch the mixing desk, tune the piano, burn incense, rehearse overnight, copy the masters, rearrange the microphones
  the bus depot: driver | refuel indoors, swap shifts, reverse unaided, idle the engine, wash a private car, keep lost property
  the exam hall: candidate | use a calculator, leave early, chew gum, consult a dictionary, ask for extra paper, wear a watch
  the riding stables: rider | gallop in the paddock, give the horses apples, jump the fences, ride bareback, enter the tack room, groom the stallion
  the department store: shopper | try on swimwear, return sale items, open the packaging, pay by cheque, test the perfume, reserve a coat
  the warehouse: picker | drive the forklift, stack pallets, wear headphones, override the scanner, climb the shelving, split a carton
  the ski resort: skier | go off piste, share a lift pass, build a ramp, race on the lower slopes, sledge after dark, rent a locker
  the dental surgery: receptionist | cancel appointments, read patient notes, issue refunds, sterilise instruments, quote prices, sign for deliveries
  the code repository: contributor | merge a pull request, delete a branch, add a dependency, rewrite history, tag a release, skip the tests
  the village hall: hirer | serve alcohol, hang bunting, use the oven, charge admission, book a band, throw confetti
  the city park: jogger | cut across the lawn, drink from the fountain, use the cycle lane, organise a race, stretch on the bandstand, let a dog loose
  the apartment block: leaseholder | sublet a room, lay wooden floors, install a satellite dish, own a cat, paint the front door, leave a pram in the hall
  the trout lake: angler | use live bait, keep the catch, fish at night, wade in the shallows, launch a dinghy, cast from the bridge
  the newsroom: intern | interview a source, edit headlines, publish online, claim taxi fares, attend the morning meeting, answer the tip line
  the care home: carer | give out medicine, accept gifts, lift a resident alone, wear nail polish, drive the minibus, alter mealtimes
  the football stadium: supporter | wave a flag, bang a drum, stand during play, change seats, bring a flask, ask for autographs
  the pharmacy: assistant | dispense antibiotics, unlock the cabinet, advise on doses, deliver prescriptions, discard old stock, count the takings
  the car workshop: mechanic | weld indoors, fit used parts, test a car on the road, lend out tools, drain oil in the yard, offer discounts
  the cathedral: tourist | climb the tower, light a candle, wear a hat, enter the crypt, use a flash, picnic in the cloister
  the university dormitory: fresher | own a toaster, host a party, switch rooms, practise the drums, stay over the holidays, put up shelves
  the vineyard: harvester | eat the grapes, prune the vines, ride on the trailer, rest in the cellar, start before dawn, sample the wine
  the bank branch: cashier | waive a fee, open the vault, exchange foreign coins, approve an overdraft, serve a relative, freeze an account
  the bowling alley: bowler | wear trainers, raise the bumpers, take drinks to the lane, polish a ball, restart a game, book two lanes
  the animal shelter: volunteer | walk the greyhounds, bathe the puppies, name new arrivals, foster a kitten, post photos online, hand out treats
  the film set: extra | speak to the director, keep a costume, read the script, handle the props, visit the catering van, watch the monitors
  the recycling centre: householder | dump rubble, tow a trailer, salvage furniture, drop off paint, arrive on foot, empty a van
  the chess club: player | offer a draw, take back a move, pause the clock, analyse aloud, borrow a board, challenge the captain
  the coffee shop: customer | charge a laptop, refill a cup, push tables together, eat a packed lunch, run a tab, hold a meeting
  the call centre: agent | hang up first, transfer a caller, depart from the script, work from home, promise compensation, use a nickname
  the army barracks: cadet | grow a beard, leave the base, receive parcels, wear civilian clothes, use the mess bar, keep a motorbike
  the yoga studio: attendee | arrive late, wear socks, borrow a mat, try a headstand, open the skylight, sip tea in class
  the multistorey car park: motorist | park overnight, use the charging bay, pay on exit, change a tyre, straddle two spaces, sound the horn
  the bakery: trainee | shape the loaves, ice the cakes, set the ovens, give away leftovers, tweak a recipe, work the till
  the town council: councillor | table a motion, vote by proxy, chair a committee, brief the press, claim mileage, inspect the accounts
  the safari park: sightseer | roll down a window, stop near the lions, drive a convertible, feed the giraffes, overtake other cars, go round twice
  the online forum: member | post links, edit old messages, advertise a business, start a poll, upload videos, change usernames
  the day nursery: parent | stay for lunch, park at the entrance, send in a cake, collect a child early, film the concert, leave a pushchair
  the tennis club: junior | book the centre court, wear black, use the ball machine, enter the bar, switch on the floodlights, umpire a match
  the oil rig: contractor | carry a lighter, fish off the deck, cross the helipad, work a double shift, call home, bypass a valve
  the hair salon: stylist | mix bleach, keep tips, offer free trims, choose the playlist, sell shampoo, take walk-ins
  the auction house: bidder | bid by phone, handle the lots, withdraw an offer, pay in instalments, bring an expert, collect goods later
  the state forest: hiker | collect firewood, pick berries, cross the creek, mark a trail, shelter in the cabin, hunt rabbits
  the law firm: paralegal | draft a contract, contact a client, take files home, witness a signature, shred old letters, bill for travel
  the launderette: patron | dye fabric, wash horse blankets, leave a load unattended, use three machines, iron shirts, dry shoes
  the skate park: teenager | ride a scooter, wax the rails, spray graffiti, set up a speaker, give lessons, drop into the deep bowl
  the cruise ship: holidaymaker | reserve a sunbed, tour the bridge, dine in sandals, go ashore alone, gamble in the casino, bring champagne aboard
  the post office: clerk | weigh parcels by hand, redirect mail, certify a photo, close the counter, extend credit, accept liquids
  the woodwork shop: hobbyist | use the lathe, change a blade, varnish indoors, store timber, cut metal, wear gloves
  the radio station: presenter | mention brands, take live calls, swear on air, play requests, overrun the news, endorse a candidate
  the boxing gym: boxer | spar with beginners, skip in the ring, hit the heavy bag, train shirtless, use the sauna, compete for another club
  the staff canteen: worker | ask for seconds, microwave fish, take a tray outside, pay monthly, jump the queue, play cards
  the sheep market: farmer | unload before six, bring a collie, sell privately, hose down a lorry, enter the ring, leave lambs overnight
  the eye clinic: patient | drive home afterwards, wear mascara, request a different doctor, eat beforehand, see the scans, rebook online
  the music festival: ticket holder | bring glass bottles, re-enter the site, put up a gazebo, go backstage, resell a wristband, carry an umbrella
  the fire station: recruit | slide down the pole, drive the engine, test the siren, show children around, cook for the crew, sleep on shift
  the cemetery: mourner | plant bulbs, scatter ashes, leave lanterns, drive to the graveside, release balloons, clean a headstone
  the data warehouse: analyst | export a table, query live data, create a view, share a dashboard, schedule a job, drop an index
  the motorway: learner | use the outside lane, tow a horsebox, carry passengers, drive in fog, follow a satnav, stop at the services
  the cinema: filmgoer | bring popcorn from home, recline a seat, come in after the trailers, send texts, wear fancy dress, sit in the balcony
  the apple orchard: day tripper | shake the branches, gather windfalls, climb a ladder, press juice, borrow a wheelbarrow, spread a blanket
  the prison: inmate | keep a radio, study for a degree, phone abroad, work in the laundry, receive money, decorate a cell
  the trade fair: exhibitor | hand out leaflets, run a raffle, scan badges, dismantle a stand early, serve coffee, demonstrate machinery
  the sailing school: beginner | take the helm, rig a boat, go past the buoy, capsize on purpose, hoist the spinnaker, use the radio
  the blood bank: donor | give twice in a month, exercise afterwards, choose an arm, bring a child, help with refreshments, lie flat
  the quarry: operator | set charges, start the crusher, work in the rain, load private trucks, remove a guard, pump out the pit
  the art class: painter | use oils, photograph the model, rinse brushes in the sink, move an easel, trace a picture, spray fixative
  the supermarket: shelf stacker | mark down prices, use a box cutter, buy damaged goods, cover the checkout, enter the freezer, rearrange a display
  the border post: officer | search a vehicle, stamp a passport, seize food, question a minor, lift the barrier, carry a firearm
  the holiday cottage: renter | light the stove, use the hot tub, charge an electric car, strip the beds, pick the herbs, set off fireworks
  the science fair: entrant | work in pairs, display live insects, use mains power, reuse an old project, get help from a parent, launch a rocket
  the pub quiz: contestant | check a phone, join another team, dispute an answer, play a joker, confer in whispers, mark the answer sheets
  the archery range: archer | shoot a crossbow, fetch arrows, move a target, use a sight, coach a friend, score a round
  the shared kitchen: housemate | borrow milk, soak pans overnight, fry food late, label a shelf, defrost the freezer, invite a date to dinner
  the tax office: inspector | reopen a case, visit a business unannounced, demand receipts, reduce a penalty, email a return, extend a deadline
  the island airstrip: pilot | land after sunset, buy fuel, taxi on the grass, practise stalls, sleep in the hangar, drop parachutists
  the dance school: dancer | wear street shoes, perform a solo, miss a rehearsal, use rosin, teach the little ones, audition elsewhere
  the fishing harbour: skipper | mend nets on the quay, sell from the boat, gut fish on deck, moor at the steps, use the crane, land crabs
  the coworking space: freelancer | register a business address, leave a monitor, book the boardroom, meet clients, come in at weekends, use the scanner
  the limestone cave: explorer | touch the stalactites, dive the sump, drill bolts, take rock samples, go in alone, burn a flare
  the charity shop: helper | price donations, dress the window, buy stock first, haggle with customers, bank the cash, test electrical goods
  the physiotherapy unit: therapist | prescribe painkillers, make home visits, lend crutches, discharge a patient, order an X-ray, use acupuncture
  the wedding venue: photographer | stand at the altar, set up lights, eat with the guests, publish the pictures, use the roof terrace, direct the couple
  the metro: commuter | eat on the platform, carry a surfboard, busk in the tunnels, walk between carriages, share a travel card, fold down a seat
  the game server: moderator | ban a player, reset the map, read private chats, award points, mute a channel, install mods
  the car factory: assembler | halt the line, recalibrate a robot, wear a ring, rotate between stations, reject a part, skip a break
  the mountain hut: trekker | boil water inside, wear boots upstairs, leave rubbish, borrow blankets, set off before sunrise, pay in euros
  the language school: tutor | speak English in class, set homework, teach privately, show films, photocopy textbooks, combine two groups
  the garden centre: sales assistant | repot the orchids, water at midday, recommend pesticides, take cuttings, deliver compost, exchange dead plants
  the police station: constable | interview a suspect, sign out evidence, grant bail, patrol alone, take a car home, talk to journalists
  the hotel spa: bather | add oils to the water, shave in the steam room, reserve a lounger, use the plunge pool, keep the slippers, read a newspaper
  the cricket ground: spectator | walk on the outfield, bring a cool box, blow a trumpet, enter the pavilion, keep a stray ball, open a parasol
  the ancient ruins: archaeologist | lift a mosaic, use a metal detector, wash the finds, open a trench, guide tours, export bones
  the vet's surgery: nurse | give injections, clip claws, remove stitches, scan a microchip, sedate a dog, board a pet
  the railway yard: shunter | cross the tracks, couple wagons, change the points, ride on the footplate, signal by hand, release the brakes
  the sewing circle: quilter | use the overlocker, take fabric from the bin, copy a pattern, sell finished work, plug in an iron, bring a grandchild
  the embassy: applicant | bring an interpreter, carry a bag inside, submit photocopies, wait in the courtyard, pay by card, appeal a decision
  the cycling track: cyclist | overtake on the inside, fit brakes, ride two abreast, mount a camera, warm up on the infield, use a tandem
  the brewery: brewer | vent the tanks, substitute hops, taste from the vat, reuse yeast, design a label, fill kegs for friends
  the shopping mall: busker | use an amplifier, sell recordings, juggle with fire, perform by the escalator, collect coins, draw on the floor
  the hospital pharmacy: locum | substitute a brand, split tablets, order morphine, amend a chart, supervise a student, hold the keys
  the rental van: renter | cross the border, add a second driver, fit a roof rack, transport animals, return the keys by post, drive on gravel
  the debating society: speaker | read from notes, interrupt an opponent, show slides, switch sides, quote statistics, tell jokes
  the wind farm: engineer | climb a turbine, lock the blades, update the firmware, drive across the fields, reset an alarm, abseil from the hub
  the cloud account: developer | create a bucket, rotate the keys, raise a quota, deploy on Fridays, view the invoices, invite a colleague
  the bird hide: birdwatcher | play recorded calls, set up a tripod, scatter seed, open the shutters, write in the logbook, stay past dusk
  the monastery: pilgrim | talk at meals, join the chanting, ring the bell, enter the orchard, leave an offering, stay a second night
  the fairground: attendant | give free rides, speed up the carousel, swap prizes, close a stall, admit toddlers, repair the dodgems
  the estate agency: negotiator | lend out keys, lower the asking price, disclose other offers, put up a board, value a house, hold an open day
  the canal towpath: boater | moor by the bridge, run the engine at night, work the locks alone, chop logs, fill a water tank, trim the hedge
  the rugby club: coach | pick the captain, cancel training, tape an injury, question the referee, recruit from schools, arrange a tour
  the polling station: observer | watch the count, wear a rosette, speak to voters, examine the seals, take notes, sit by the booths
  the cookery course: participant | use the blowtorch, swap ingredients, take leftovers home, bring knives, film the chef, open the wine
  the storage depot: keyholder | store paint, visit at night, fit a padlock, run a freezer, share a unit, borrow a trolley
  the poultry farm: stockkeeper | wash the eggs, let the geese out, mix the feed, vaccinate chicks, set traps, dim the barn lights
  the dog show: handler | carry treats, trim whiskers, enter two classes, use a long lead, chat to the judge, show a puppy
  the lecture hall: undergraduate | record the talk, sit on the steps, ask questions, slip out halfway, wipe the whiteboard, save seats
  the flea market: stallholder | sell knives, arrive by van, put up an awning, trade with other sellers, display goods on the ground, play a radio
  the desert trail: guide | shorten the route, hire camels, draw from the well, travel by night, split the party, accept tips

events: [  # verb phrases that a person does once
  lock the shed, pass the driving test, reply to the landlord, water the ferns, miss the last bus, bake a birthday cake, sign the lease, feed the goldfish,
  mow the lawn, renew the insurance, catch the early flight, win the raffle, lose the spare key, find the receipt, break the teapot, mend the fence,
  paint the hallway, sell the piano, buy a rail pass, borrow a ladder, lend Sam the drill, return the rental car, cancel the subscription, book a table for six,
  order new curtains, deliver the groceries, collect the dry cleaning, post the invitations, wrap the presents, open the parcel, close the savings account,
  empty the dishwasher, fill the bird feeder, sweep the porch, mop the kitchen floor, dust the shelves, polish the silver, iron the tablecloth,
  fold the laundry, hang the mirror, fix the dripping tap, replace the fuse, install the update, delete the old backups, restart the router, upload the photos,
  download the boarding pass, reset the password, merge the branch, deploy the patch, debug the login page, encrypt the hard drive, archive the emails,
  rename the folder, scan the contract, forward the memo, draft the proposal, submit the timesheet, approve the budget, reject the offer, accept the apology,
  decline the promotion, attend the funeral, chair the meeting, postpone the launch, announce the results, hire a plumber, fire the accountant,
  interview the finalist, promote the deputy, resign from the board, retire in June, apply for the scholarship, enrol on the course, graduate with honours,
  fail the chemistry exam, revise for the quiz, memorise the poem, recite the oath, translate the letter, write to the mayor, read the small print,
  spell the name correctly, solve the crossword, finish the marathon, score the winning goal, save the penalty, kick the ball over the wall, throw the javelin,
  hit a home run, beat the champion, join the rowing club, quit the choir, coach the under-tens, referee the final, climb the north ridge, swim across the bay,
  run for office, cycle to the coast, row to the island, sail round the headland, ski down the black run, skate on the pond, dive off the pier, jump the ditch,
  ride the grey mare, drive to Glasgow, fly to Nairobi, walk the dog, hike up the canyon, board the wrong train, pack the suitcase, unpack the crockery,
  check the tyre pressure, change the oil, park outside the bank, reverse into the bollard, tow the trailer, refuel the truck, wash the windscreen,
  plant the garlic, sow the barley, harvest the pumpkins, prune the roses, weed the border, dig the trench, rake the leaves, shear the ewes, milk the goats,
  plough the top field, spread the manure, pick the plums, chop the firewood, stack the hay bales, saddle the pony, herd the cattle into the yard,
  trap the mole, release the pigeons, rescue the hedgehog, adopt a greyhound, boil the eggs, fry the onions, roast the chestnuts, grill the sardines,
  peel the carrots, slice the melon, grate the cheese, whisk the cream, knead the dough, stir the risotto, season the stew, taste the gravy, burn the toast,
  freeze the leftovers, thaw the turkey, pour the champagne, spill the ink, drink the cough syrup, eat the last biscuit, serve the dessert, carve the joint,
  brew a pot of tea, grind the coffee, squeeze the lemons, steam the tofu, pickle the beetroot, swallow the tablet, sprain an ankle, bandage the wound,
  visit the dentist, consult a specialist, donate blood, faint in the waiting room, recover from the flu, sneeze during the speech, sleep through the storm,
  wake the baby, bathe the twins, shave before the interview, dye the curtains green, knit a scarf, sew on the button, darn the socks, embroider the cushion,
  weave a basket, sketch the harbour, draw a floor plan, photograph the eclipse, frame the certificate, glue the handle back on, sand the banister,
  varnish the deck, drill through the tiles, hammer in the stakes, tighten the bolts, loosen the knot, measure the alcove, weigh the luggage,
  assemble the wardrobe, dismantle the swing, build a tree house, demolish the garage, insulate the loft, rewire the cottage, unblock the drain,
  bleed the radiators, light the boiler, extinguish the candles, air the spare room, switch off the heater, turn down the volume, plug in the freezer,
  charge the batteries, unplug the toaster, pay the parking fine, repay the loan, refund the customer, invoice the client, deposit the cheque,
  withdraw the complaint, transfer the rent, invest in the start-up, inherit the farm, insure the violin, auction the stamps, bid on the painting,
  haggle over the rug, exchange the sweater, count the petty cash, audit the accounts, sue the builder, testify at the inquiry, plead guilty,
  appeal against the ruling, settle out of court, witness the will, arrest the shoplifter, report the theft, confess to the prank, deny the rumour,
  admit the mistake, forgive the debt, thank the nurses, congratulate the winner, greet the ambassador, invite the in-laws, introduce the speaker,
  phone the vet, text the babysitter, email the supplier, call a taxi, answer the doorbell, ask for a raise, tell the truth, warn the neighbours,
  remind the committee, persuade the headteacher, promise a refund, complain about the noise, apologise to the waiter, argue with the umpire,
  agree to the terms, vote in the by-election, nominate a treasurer, volunteer at the fete, organise the reunion, host the dinner, celebrate the anniversary,
  propose a toast, marry the florist, sing the anthem, dance at the wedding, play the opening hymn, tune the guitar, compose a jingle, record the podcast,
  rehearse the speech, audition for the advert, whistle for the dog, clap at the end, watch the sunrise, hear the announcement, see the comet, smell the gas,
  notice the crack, spot a kingfisher, recognise the handwriting, remember the code, forget the umbrella, guess the answer, choose the wallpaper,
  decide on a name, compare the quotes, estimate the cost, calculate the tax, test the smoke alarm, inspect the roof, examine the fossil, search the attic,
  discover the leak, hide the chocolate, bury the time capsule, steal the mascot, drop the tray, lift the paving slab, carry the shopping upstairs,
  push the car uphill, pull the emergency cord, drag the sofa outside, roll up the carpet, bring a packed lunch, take the scenic route, give a statement,
  get a flu jab, make the bed, do the washing-up, have a haircut, go to the market, come to the barbecue, leave a tip, arrive before noon, stay for supper,
  move to Lisbon, emigrate to Canada, cross the border, enter the competition, reach the summit, follow the diversion, lead the parade, meet the deadline,
  send the reminder, receive the summons, keep the ticket stub, put out the bins, set the table, cut the ribbon, shut the skylight, tear the map, wear a tie,
  ring the help desk, teach the evening class, learn the route, study the manual, mark the essays, grade the apples, publish the newsletter, edit the video,
  proofread the menu, sort the recycling, file the tax return, label the jars, seal the envelope, stamp the form, staple the handouts, shred the payslips,
  copy the key, laminate the timetable, update the spreadsheet, configure the firewall, migrate the database, restock the shelves, load the van,
  unload the timber, ship the samples, track the shipment, reserve a window seat, confirm the booking, upgrade to first class, rent a kayak, share a cab,
  split the bill, spend the voucher, earn a bonus, raise the flag, lower the price, double the recipe, shorten the trousers, widen the driveway,
  clear the gutters, scrub the bathtub, rinse the lettuce, wipe the counter, vacuum the stairs, tidy the playroom, decorate the tree, inflate the mattress,
  blow the whistle, shake the rug, wind the clock, sharpen the shears, shovel the snow, scrape the ice off, grease the chain, pump up the tyres,
  weld the bracket, bend the pipe, tie up the beans, sink the final putt, shoot a short film, strike a deal, speak at the conference, stand for treasurer,
  sit the entrance exam, lay the patio, hold the door, begin the treatment, start the generator, stop at the checkpoint, skip the warm-up, try the oysters,
]

happenings: [  # thing | what it does
  the alarm | ring, the night train | stop at Leeds, the kettle | boil, the river | flood the meadow, the parcel | arrive on Monday, the bridge | reopen,
  the volcano | erupt, the pipe | burst, the dough | rise, the pond | freeze over, the snow | melt by noon, the fog | lift, the storm | hit the coast,
  the tide | turn, the sun | come out, the wind | drop, the roof | leak, the fuse | blow, the boiler | break down, the lift | stick between floors,
  the printer | jam, the server | crash, the backup | finish overnight, the build | fail, the app | send a reminder, the website | load, the battery | run out,
  the screen | flicker, the password | expire, the email | bounce, the cheque | clear, the rent | go up, the share price | fall, the shop | open on time,
  the sale | end on Friday, the bank | approve the loan, the factory | close, the union | call a strike, the merger | go ahead, the company | make a profit,
  the plane | land in Oslo, the bus | leave early, the taxi | turn up, the engine | start, the tyre | go flat, the tram | skip a stop, the ship | dock at dawn,
  the barrier | swing open, the traffic | ease, the lorry | overturn, the dog | bark, the cat | catch a mouse, the hen | lay an egg, the mare | win the race,
  the calf | escape, the parrot | talk, the owl | hoot, the fox | raid the bins, the swallow | return in April, the whale | surface, the cherry tree | blossom,
  the wheat | ripen, the seedling | survive the frost, the cactus | flower, the oak | lose a branch, the well | dry up, the hay | rot, the hedge | grow back,
  the orchid | wilt, the crop | sell at auction, the fever | subside, the rash | spread, the wound | heal, the tooth | ache, the vaccine | work,
  the scan | show a fracture, the swelling | shrink, the clinic | phone back, the bandage | slip, the medicine | cause drowsiness, the match | go to extra time,
  the ball | cross the line, the team | qualify, the crowd | cheer, the whistle | sound, the record | stand, the rope | snap, the kite | clear the trees,
  the canoe | capsize, the arrow | hit the target, the bell | chime at six, the lesson | overrun, the school | shut for the day, the experiment | succeed,
  the essay | earn a distinction, the projector | overheat, the term | begin in August, the class | visit a farm, the magnet | attract the pin,
  the mixture | turn blue, the court | adjourn, the bill | become law, the appeal | reach the high court, the contract | lapse, the council | repair the road,
  the committee | meet on Tuesday, the verdict | surprise the press, the licence | come through, the petition | gather support, the inquiry | publish a report,
  the cake | sink in the middle, the milk | curdle, the jelly | set, the sauce | thicken, the toast | burn, the cork | pop, the fridge | hum, the timer | beep,
  the soup | boil over, the cheese | go mouldy, the door | slam, the floorboard | creak, the window | shatter, the paint | peel, the chimney | smoke,
  the ceiling | collapse, the sweater | fade in the wash, the candle | go out, the clock | strike twelve, the bath | overflow, the rocket | launch,
  the satellite | transmit a signal, the balloon | drift east, the comet | appear, the ground | shake, the dam | hold, the cliff | crumble, the bonfire | catch,
  the rainbow | vanish, the turbine | spin, the band | play an encore, the film | get good reviews, the novel | top the charts, the parade | pass the town hall,
  the fountain | sparkle, the sensor | detect smoke, the machine | accept coins, the glue | harden, the key | fit the lock, the drone | hover over the field,
]

opposites: [  # subject | complement | its contradictory
  the gate | open | shut, the cat | indoors | outdoors, the lamp | on | off, the baby | awake | asleep, the spider | alive | dead, the pupil | present | absent,
  the statement | true | false, the number | odd | even, the answer | right | wrong, the seat | free | taken, the towel | wet | dry,
  the router | online | offline, the defendant | guilty | innocent, the tenant | married | single, the bathroom | vacant | occupied,
  the signature | genuine | forged, the course | compulsory | optional, the beach | public | private, the job | permanent | temporary,
  the dog | inside | outside, the manager | at home | away from home, the nurse | on duty | off duty, the ball | in play | out of play,
  the striker | onside | offside, the toner | in stock | out of stock, the piano | in tune | out of tune, the lift | working | out of order,
  the photo | in focus | out of focus, the project | on schedule | off schedule, the fire | under control | out of control, the lorry | moving | stationary,
  the chicken | raw | cooked, the driver | sober | intoxicated, the water | still | sparkling, the flight | domestic | international,
  the clock | analogue | digital, the gearbox | manual | automatic, the fibre | natural | synthetic, the lake | natural | man-made,
  the ticket | one-way | round-trip, the boxer | amateur | professional, the post | full-time | part-time, the broadcast | live | prerecorded,
  the tumour | benign | malignant, the test result | positive | negative, the tree | evergreen | deciduous, the plant | native | introduced,
  the rabbit | wild | tame, the lamb | male | female, the witness | an adult | a minor, the pharmacy | open | closed, the switch | up | down,
  the server | up | down, the microphone | live | muted, the file | read-only | writable, the feature | switched on | switched off,
  the repository | public | private, the disk | internal | external, the database | local | remote, the column | hidden | shown,
  the account | in credit | overdrawn, the invoice | settled | outstanding, the loan | current | in arrears, the rate | fixed | variable,
  the entry | free | paid for, the income | taxable | exempt from tax, the house | on the market | off the market, the flat | let | vacant,
  the trip | within budget | over budget, the suitcase | within the weight limit | overweight, the passport | in date | expired, the sailor | aboard | ashore,
  the plane | airborne | on the ground, the submarine | submerged | at the surface, the boat | afloat | aground, the road | passable | blocked,
  the street | one-way | two-way, the traveller | abroad | in the country, the cable | above ground | underground, the suspect | in custody | at liberty,
  the gun | loaded | empty, the remark | on the record | off the record, the donor | named | anonymous, the vote | secret | open,
  the injury | accidental | deliberate, the contract | in force | void, the agreement | written | oral, the visitor | a citizen | a foreigner,
  the officer | a civilian | a service member, the patient | conscious | out cold, the bone | intact | broken, the twin | identical | fraternal,
  the pain | constant | intermittent, the condition | inherited | acquired, the surgeon | in the building | out of the building,
  the climber | in danger | out of danger, the pill | within reach | out of reach, the runner | barefoot | shod, the barber | bearded | clean-shaven,
  the mango | in season | out of season, the field | cultivated | fallow, the ewe | fertile | barren, the bull | tethered | loose, the horse | sound | lame,
  the volcano | above sea level | below sea level, the tiger | in captivity | in the wild, the species | extinct | surviving, the branch | bare | in leaf,
  the letter | upper case | lower case, the noun | singular | plural, the sound | a vowel | a consonant, the story | fact | fiction,
  the quotation | literal | figurative, the line | straight | curved, the figure | exact | approximate, the integer | prime | composite,
  the sphere | hollow | solid, the fabric | plain | patterned, the picture | in colour | in black and white, the painting | an original | a copy,
  the sofa | new | second-hand, the jumper | inside out | right side out, the crate | upright | tipped over, the card | face up | face down,
  the hat | on the peg | off the peg, the blind | raised | lowered, the oven | on | off, the drawer | open | closed, the key | lost | accounted for,
  the candle | burning | out, the roof | watertight | leaky, the attic | empty | in use, the referee | neutral | partisan, the match | at home | away,
  the serve | in | out, the batter | safe | out, the team | in the tournament | out of the tournament, the cyclist | on the track | off the track,
  the wrestler | on the mat | off the mat, the fielder | in position | out of position, the shot | on target | off target, the meeting | on | cancelled,
  the report | finished | still in progress, the clerk | at work | off work, the line manager | in the office | out of the office, the phone line | busy | free,
  the decision | final | provisional, the position | filled | vacant, the overtime | voluntary | mandatory, the payment | on time | late,
  the school | single-sex | mixed, the essay | on topic | off topic, the grade | a pass | a fail, the student | a boarder | a day pupil,
  the exam | open-book | closed-book, the playground | in bounds | out of bounds, the textbook | in print | out of print, the sum | correct | mistaken,
  the class | in session | in recess, the cheese | imported | made in this country, the coffee | black | white, the curry | vegetarian | made with meat,
  the cocktail | alcoholic | alcohol-free, the loaf | whole | cut, the fish | filleted | on the bone, the dish | on the menu | off the menu,
  the order | eat-in | takeaway, the cake | home-made | shop-bought, the tea | loose | bagged, the handbrake | on | off, the car | in gear | in neutral,
  the van | under warranty | out of warranty, the wheel | turning | still, the bus | in service | out of service, the helmet | on | off, the bridge | up | down,
  the motorist | within the limit | over the limit, the engine | running | stopped, the wire | live | dead, the circuit | complete | broken,
  the valve | open | closed, the fault | still there | gone, the pump | operating | idle, the crane | mobile | fixed, the engineer | on site | off site,
  the wall | vertical | leaning, the shelf | level | sloping, the beam | exposed | concealed, the user | logged in | logged out, the checkbox | ticked | clear,
  the bit | one | zero, the link | working | broken, the message | encrypted | in plain text, the field name | unique | duplicated,
  the value | in range | out of range, the request | allowed | blocked, the bug | in scope | out of scope, the software | open source | closed source,
  the toddler | in bed | out of bed, the guest | upstairs | downstairs, the grandmother | living | deceased, the uncle | in town | out of town,
  the child | in sight | out of sight, the neighbour | in earshot | out of earshot, the puppy | on the lead | off the lead,
  the swimmer | in the water | out of the water, the passenger | alone | accompanied, the model | clothed | naked,
  the moon | above the horizon | below the horizon, the star | visible | hidden from view, the river | within the banks | in flood,
  the path | clear | obstructed, the island | inhabited | deserted, the bench | in the shade | in the sun, the tractor | under cover | in the open,
  the village | on the map | off the map, the cabin | on the grid | off the grid, the host | on air | off air, the actor | on camera | off camera,
  the song | instrumental | sung, the film | silent | a talkie, the recording | mono | multichannel, the jigsaw | complete | missing a piece,
  the stamp | mint | used, the coin | real | counterfeit, the toss | heads | tails, the shirt | tucked in | hanging out, the ring | real | fake,
  the suit | bespoke | ready-made, the coat | in fashion | out of fashion, the price | the same as before | different from before,
  the voucher | still good | expired, the shop | independent | part of a chain, the item | discounted | full price, the basket | empty | holding something,
  the parcel | whole | in pieces, the senator | in office | out of office, the vote count | unanimous | split, the country | at war | at peace,
  the nation | landlocked | coastal, the charity | religious | secular, the rumour | accurate | false, the ban | total | partial,
  the sentence | suspended | immediate, the lawyer | on the case | off the case, the claim | in time | out of time, the carpenter | in work | out of work,
  the jogger | in shape | out of shape, the dancer | in step | out of step, the borrower | in debt | debt-free, the cousin | in touch | out of touch,
  the phone | in range | out of range, the doctor | on call | off call, the hen | in the coop | out of the coop, the sword | in the sheath | drawn,
  the tap | running | turned off, the umbrella | up | down, the laptop | open | shut, the mole | above ground | below ground,
  the hotel | fully booked | taking bookings, the battery | flat | holding charge, the balloon | on the ground | aloft,
  the guard | at the post | away from the post,
]

affixed: [  # subject | adjective | the adjective negated by an affix
  the request | reasonable | unreasonable, rain in May | common | uncommon, the advice | useful | useless, the ladder | safe | unsafe,
  the verdict | fair | unfair, the guest | welcome | unwelcome, the mattress | comfortable | uncomfortable, the witness | reliable | unreliable,
  the room | tidy | untidy, the customer | happy | unhappy, the diet | healthy | unhealthy, the remark | kind | unkind, the doctor | available | unavailable,
  the outcome | certain | uncertain, the wording | clear | unclear, the noise | usual | unusual, the trip | necessary | unnecessary,
  the mayor | popular | unpopular, the bid | successful | unsuccessful, the shoe | suitable | unsuitable, the door | locked | unlocked,
  the bill | paid | unpaid, the letter | signed | unsigned, the flat | furnished | unfurnished, the pear | ripe | unripe, the floor | even | uneven,
  the cliff | stable | unstable, the driver | insured | uninsured, the plumber | qualified | unqualified, the beach | spoilt | unspoilt,
  the smell | pleasant | unpleasant, the clerk | helpful | unhelpful, the neighbour | friendly | unfriendly, the tenant | aware | unaware,
  the plan | realistic | unrealistic, the delay | acceptable | unacceptable, the route | familiar | unfamiliar, the gambler | lucky | unlucky,
  the ending | predictable | unpredictable, the heir | grateful | ungrateful, the file | readable | unreadable, the backup | encrypted | unencrypted,
  the browser | supported | unsupported, the payment | authorised | unauthorised, the milk | pasteurised | unpasteurised, the lane | paved | unpaved,
  the puppy | vaccinated | unvaccinated, the essay | original | unoriginal, the jockey | fit | unfit, the shop | profitable | unprofitable,
  the search | lawful | unlawful, the result | official | unofficial, the trial | ethical | unethical, the cut | intentional | unintentional,
  the luggage | attended | unattended, the juice | sweetened | unsweetened, the seat | reserved | unreserved, the patient | conscious | unconscious,
  the rent | affordable | unaffordable, the total | correct | incorrect, the form | complete | incomplete, the map | accurate | inaccurate,
  the ticket | valid | invalid, the stain | visible | invisible, the whisper | audible | inaudible, the berry | edible | inedible,
  the dress code | formal | informal, the route north | direct | indirect, the volcano | active | inactive, the heater | efficient | inefficient,
  the cream | effective | ineffective, the lighting | adequate | inadequate, the evidence | sufficient | insufficient, the timing | convenient | inconvenient,
  the joke | appropriate | inappropriate, the goalkeeper | consistent | inconsistent, the plug | compatible | incompatible,
  the attic | accessible | inaccessible, the applicant | eligible | ineligible, the connection | secure | insecure, the apology | sincere | insincere,
  the schedule | flexible | inflexible, the pilot | experienced | inexperienced, the powder | soluble | insoluble, the disease | curable | incurable,
  the soil | fertile | infertile, the gap | significant | insignificant, the company | solvent | insolvent, the confession | admissible | inadmissible,
  the climb | possible | impossible, the waiter | polite | impolite, the teacher | patient | impatient, the cheese | mature | immature,
  the design | practical | impractical, the excuse | plausible | implausible, the copy | perfect | imperfect, the gold | pure | impure,
  the measurement | precise | imprecise, the track | passable | impassable, the scheme | moral | immoral, a frost | probable | improbable,
  the crane | mobile | immobile, the rock | permeable | impermeable, the pulse | regular | irregular, the question | relevant | irrelevant,
  the babysitter | responsible | irresponsible, the fear | rational | irrational, the damage | reversible | irreversible,
  the vase | replaceable | irreplaceable, the decision | revocable | irrevocable, the engine | reparable | irreparable, the turn | legal | illegal,
  the handwriting | legible | illegible, the argument | logical | illogical, the farmer | literate | illiterate, the claim | legitimate | illegitimate,
  the asset | liquid | illiquid, the dealer | honest | dishonest, the deputy | loyal | disloyal, the spaniel | obedient | disobedient,
  the client | satisfied | dissatisfied, the reply | respectful | disrespectful, the office | organised | disorganised, the cable | connected | disconnected,
  the penalty | proportionate | disproportionate, the queue | orderly | disorderly, the sample | similar | dissimilar, the firm | reputable | disreputable,
  the porter | courteous | discourteous, the paint | toxic | non-toxic, the deposit | refundable | non-refundable, the pass | transferable | non-transferable,
  the fuel | renewable | non-renewable, the punch | alcoholic | non-alcoholic, the journey | essential | non-essential, the fee | negotiable | non-negotiable,
  the protest | violent | non-violent, the fabric | flammable | non-flammable, the ruling | binding | non-binding, the rash | contagious | non-contagious,
  the alloy | magnetic | non-magnetic, the wrapper | recyclable | non-recyclable, the screw | standard | non-standard, the snake | venomous | non-venomous,
  the spray | harmful | harmless, the injection | painful | painless, the cyclist | careful | careless, the gift | thoughtful | thoughtless,
  the comment | tactful | tactless, the council | powerful | powerless, the search party | hopeful | hopeless, the statistic | meaningful | meaningless,
  the meeting | fruitful | fruitless, the decor | tasteful | tasteless, the foal | fearful | fearless, the broth | flavourful | flavourless,
  the dive | graceful | graceless, the judge | merciful | merciless, the liquid | coloured | colourless, the headset | wired | wireless,
  the dress | sleeved | sleeveless, the harness | fastened | unfastened, the rumour | true | untrue, the loft | insulated | uninsulated,
  the footnote | important | unimportant, the verb | transitive | intransitive, the treatment | expensive | inexpensive, the referee | decisive | indecisive,
  the landlord | agreeable | disagreeable, the pan | reactive | non-reactive,
]

scales: [  # subject | weaker adjective | stronger adjective | opposite
  the soup | warm | scalding | cold, the lake | cool | freezing | hot, the house | big | enormous | small, the insect | small | minuscule | large,
  the film | good | superb | bad, the service | bad | atrocious | good, the hiker | tired | exhausted | refreshed, the toddler | hungry | ravenous | full,
  the coach | annoyed | furious | pleased, the bride | happy | ecstatic | sad, the widower | sad | heartbroken | cheerful,
  the kitten | scared | terrified | calm, the kitchen | clean | spotless | dirty, the van | dirty | filthy | clean, the towel | damp | soaked | dry,
  the soil | dry | parched | wet, the drill | loud | deafening | quiet, the ward | quiet | silent | noisy, the lamp | bright | dazzling | dim,
  the cellar | dark | pitch-black | bright, the church | old | ancient | new, the phone | recent | brand-new | old,
  the hotel | expensive | extortionate | cheap, the fare | cheap | dirt-cheap | expensive, the banker | well-off | super-rich | poor,
  the family | poor | destitute | wealthy, the puzzle | difficult | fiendish | easy, the climb | easy | effortless | hard,
  the student | clever | brilliant | stupid, the idea | silly | idiotic | sensible, the view | pretty | stunning | ugly,
  the carpet | ugly | hideous | beautiful, the joke | amusing | hilarious | dull, the lecture | interesting | fascinating | boring,
  the meeting | dull | mind-numbing | exciting, the pie | tasty | delicious | disgusting, the smell | nasty | revolting | pleasant,
  the train | crowded | packed | empty, the square | quiet | deserted | busy, the news | surprising | astonishing | predictable,
  the motorbike | fast | lightning-fast | slow, the download | slow | painfully slow | quick, the tower | tall | towering | low,
  the stray | thin | emaciated | fat, the pig | plump | obese | skinny, the canyon | wide | vast | narrow, the slope | steep | precipitous | flat,
  the shaft | deep | bottomless | shallow, the speech | long | interminable | short, the pause | brief | momentary | lengthy,
  the wind | strong | ferocious | gentle, the rain | heavy | torrential | light, the afternoon | hot | sweltering | chilly, the night | cold | arctic | mild,
  the sea | rough | mountainous | calm, the road | risky | perilous | safe, the injury | serious | life-threatening | minor,
  the cramp | painful | excruciating | comfortable, the patient | ill | critically ill | well, the grandfather | weak | feeble | strong,
  the clause | important | crucial | trivial, the spare part | useful | essential | worthless, the stamp | rare | unique | common,
  the weed | common | ubiquitous | rare, the singer | well-known | world-famous | obscure, the delay | likely | certain | doubtful,
  the estimate | close | exact | wide of the mark, the instruction | clear | crystal-clear | vague, the plot | confusing | baffling | straightforward,
  the dream | odd | bizarre | ordinary, the receptionist | polite | gracious | rude, the remark | rude | outrageous | courteous,
  the nurse | kind | saintly | cruel, the guard | harsh | brutal | gentle, the diver | brave | heroic | cowardly, the donor | generous | lavish | stingy,
  the uncle | thrifty | miserly | extravagant, the editor | careful | meticulous | sloppy, the driver | hasty | reckless | cautious,
  the fan | keen | fanatical | apathetic, the candidate | nervous | panic-stricken | relaxed, the boss | confident | cocksure | timid,
  the waiter | embarrassed | mortified | proud, the audience | pleased | thrilled | disappointed, the clerk | busy | swamped | idle,
  the guest | tipsy | blind drunk | sober, the neighbour | chatty | garrulous | taciturn, the mule | stubborn | pig-headed | docile,
  the puppy | lively | hyperactive | sluggish, the pianist | competent | masterly | inept, the curry | spicy | fiery | bland,
  the icing | sweet | sickly | bitter, the lemonade | tart | mouth-puckering | sweet, the loaf | firm | rock-hard | soft, the fish | stale | rotten | fresh,
  the knife | sharp | razor-sharp | blunt, the scarf | light | featherweight | heavy, the collar | snug | skintight | loose,
  the bowl | delicate | paper-thin | sturdy, the track | muddy | waterlogged | dry, the suite | comfortable | luxurious | spartan,
  the barn | shabby | derelict | smart, the desk | messy | chaotic | neat, the village | distant | far-flung | nearby,
  the harvest | plentiful | record-breaking | meagre, the flaw | noticeable | glaring | hidden, the crime | wrong | monstrous | admirable,
  the tax | high | astronomical | low, the thriller | tense | nail-biting | soothing, the business | profitable | booming | failing,
]

groups:  # noun | where the group is | two complements | verb phrase
  - crate | in the van | sealed, made of pine | arrive on time
  - apple | in the basket | ripe, bruised | fall off the table
  - laptop | in the classroom | charged, under warranty | connect to the network
  - window | on the ground floor | open, double-glazed | rattle in the wind
  - candle | on the cake | lit, blue | drip wax
  - invoice | in the folder | overdue, in euros | match the order
  - tree | along the avenue | diseased, over a century old | survive the gale
  - bus | at the depot | electric, freshly washed | pass the inspection
  - room | on the third floor | booked, air-conditioned | face the sea
  - bottle | in the cellar | dusty, from Portugal | leak
  - server | in the rack | patched, overloaded | restart overnight
  - test | in the suite | slow, new | time out
  - file | on the drive | compressed, confidential | open correctly
  - parcel | on the doorstep | heavy, addressed to Ana | get wet
  - chair | in the hall | stackable, broken | wobble
  - egg | in the carton | brown, cracked | hatch
  - shirt | in the wardrobe | ironed, striped | shrink in the wash
  - bicycle | in the shed | rusty, locked | need a new chain
  - painting | in the corridor | framed, for sale | attract a buyer
  - bridge | over the river | floodlit, made of stone | close for repairs
  - coin | in the jar | foreign, silver | fit the slot
  - key | on the ring | labelled, bent | open the back door
  - lamp | in the showroom | dimmable, reduced | flicker
  - tyre | on the truck | worn, fully inflated | burst
  - flight | from Dublin | full, delayed | land before midnight
  - essay | in the pile | typed, too long | mention the war
  - seedling | in the tray | watered, leggy | flower in June
  - cake | at the fete | iced, gluten-free | win a prize
  - house | on the street | detached, rented | flood
  - pipe | under the sink | copper, insulated | freeze
  - song | on the album | sad, in French | reach the charts
  - shop | in the arcade | family-run, busy | accept cards
  - boat | on the canal | moored, painted green | sink
  - field | beside the lane | ploughed, fenced | yield a good crop
  - battery | in the drawer | flat, rechargeable | last a week
  - contract | on the desk | signed, in draft | expire in March
  - photograph | in the envelope | faded, blurred | show the old mill
  - path | through the woods | muddy, signposted | lead to the lake
  - clock | in the station | accurate, antique | chime at noon
  - sandwich | on the platter | toasted, vegetarian | contain mustard
  - towel | on the rail | damp, monogrammed | smell of lavender
  - ladder | in the yard | wooden, extendable | reach the gutter
  - printer | in the office | wireless, out of paper | jam
  - sensor | in the tunnel | calibrated, faulty | trigger the alarm
  - tablet | in the packet | chewable, white | dissolve in water
  - syringe | on the trolley | sterile, full | roll onto the floor
  - helmet | on the hook | dented, yellow | meet the standard
  - racket | in the bag | restrung, borrowed | break during the match
  - question | on the paper | compulsory, tricky | involve algebra
  - email | in the inbox | urgent, flagged | include an attachment
  - jar | in the pantry | airtight, half empty | explode
  - rose | in the bouquet | scented, pink | wilt by Friday
  - stall | in the square | covered, licensed | sell olives
  - tile | on the roof | loose, mossy | blow off
  - guitar | on the wall | in tune, handmade | fetch a high price
  - cabin | by the lake | heated, vacant | lose power
  - tractor | in the barn | diesel-powered, insured | start first time
  - ticket | in the drum | folded, numbered | win a hamper
  - map | in the glovebox | torn, up to date | cover the border region
  - carpet | in the warehouse | woollen, rolled up | fade
  - suitcase | on the carousel | tagged, oversized | go missing
  - pumpkin | in the patch | orange, enormous | rot
  - drone | in the hangar | waterproof, registered | crash
  - turbine | on the ridge | turning, brand-new | generate power
  - cheque | in the safe | postdated, crossed | bounce
  - recipe | in the notebook | simple, Italian | call for saffron
  - well | in the valley | deep, polluted | run dry
  - statue | in the park | bronze, life-size | topple over
  - puzzle | in the cupboard | complete, second-hand | take an hour
  - mattress | in the hostel | firm, stained | sag
  - camera | above the entrance | switched on, hidden | record sound
  - dress | in the window | silk, on sale | sell by the weekend
  - barrel | in the brewery | oak, empty | hold fifty litres
  - kite | above the beach | red, home-made | hit the cliff
  - app | on the phone | free, out of date | track location
  - lock | in the building | electronic, stiff | click shut
  - letter | in the sack | stamped, handwritten | reach Madrid
  - pond | on the estate | shallow, stocked with carp | ice over
  - brick | on the pallet | chipped, reclaimed | crumble
  - trophy | in the cabinet | engraved, polished | tarnish
  - mushroom | under the hedge | edible, spotted | glow in the dark
  - train | on the branch line | punctual, crowded | stop at the airport
  - blanket | in the chest | knitted, moth-eaten | shed fluff
  - saw | in the workshop | sharp, cordless | cut steel
  - clause | in the lease | standard, ambiguous | apply to lodgers
  - password | on the list | strong, reused | contain a digit
  - balloon | at the party | filled with helium, gold | pop
  - beach | on the island | sandy, private | disappear at high tide
  - cup | on the tray | clean, plastic | tip over
  - necklace | in the display case | genuine, expensive | sparkle
  - oven | in the bakery | hot, gas-fired | overheat
  - advert | in the magazine | glossy, misleading | offer a discount
  - pillow | on the bunk | soft, filled with down | go flat
  - fence | around the paddock | electrified, newly painted | lean
  - cable | behind the desk | tangled, frayed | come loose
  - nurse | on the night shift | tired, newly qualified | take a break
  - pupil | in the class | left-handed, in uniform | hand in the homework
  - passenger | on the coach | asleep, seated | get off at York
  - player | in the squad | injured, under twenty | score a goal
  - guest | at the wedding | hungry, related to the groom | make a speech
  - cow | in the meadow | pregnant, black | wander onto the road
  - puppy | in the litter | weaned, playful | chew a slipper
  - hen | in the coop | speckled, broody | lay an egg
  - horse | in the stable | saddled, nervous | clear the fence
  - duck | on the pond | tame, ringed | fly south
  - lawyer | at the firm | bilingual, a partner | work on Saturday
  - tenant | in the block | retired, behind with the rent | complain about the heating
  - runner | in the race | sponsored, barefoot | finish the course
  - singer | in the choir | a tenor, hoarse | learn the solo
  - driver | in the convoy | experienced, local | miss the turning
  - engineer | on the team | remote, on call | review the patch
  - customer | in the queue | impatient, a regular | pay in cash
  - patient | in the waiting room | feverish, elderly | see a doctor
  - tourist | on the tour | sunburnt, Canadian | buy a postcard
  - farmer | in the cooperative | organic-certified, in debt | grow oats
  - goat | on the hillside | horned, shaggy | eat the hedge
  - kitten | in the box | ginger, microchipped | purr
  - monkey | in the enclosure | young, curious | steal a banana
  - parrot | in the aviary | green, noisy | imitate the keeper
  - pig | in the sty | muddy, fat | escape
  - teacher | in the staffroom | strict, part-time | join the strike
  - chef | in the contest | self-taught, confident | burn the sauce
  - soldier | at the checkpoint | armed, homesick | salute
  - delegate | at the summit | jet-lagged, a minister | vote for the motion
  - neighbour | in the close | friendly, away | sign the petition
  - climber | on the ledge | roped up, cold | reach the top
  - dancer | in the troupe | tall, Brazilian | forget the steps
  - student | in the seminar | prepared, on a scholarship | ask a question
  - volunteer | at the food bank | trained, a teenager | stay late
  - witness | in the case | credible, anonymous | give evidence
  - seal | on the rocks | grey, dozing | dive into the surf
  - owl | in the barn | awake, fully grown | catch a vole
  - rabbit | in the hutch | lop-eared, vaccinated | dig a hole
  - camel | at the oasis | thirsty, loaded | kneel
  - dolphin | in the bay | tagged, female | follow the boat
  - cousin | at the reunion | married, vegetarian | bring a dessert
  - clerk | behind the counter | polite, temporary | check the signature
  - pilot | in the crew room | rested, in training | fly to Cairo
  - builder | on the scaffold | wearing a harness, self-employed | drop a hammer
  - baker | in the town | up early, award-winning | make rye bread
  - toddler | in the playgroup | shy, potty-trained | take a nap
  - cyclist | in the peloton | Dutch, out of breath | get a puncture
  - judge | on the panel | impartial, famous | award full marks
  - applicant | on the shortlist | a graduate, available | accept the offer
  - sailor | on deck | seasick, off duty | spot land
  - lamb | in the pen | bottle-fed, newborn | bleat
  - frog | in the ditch | spotted, poisonous | croak
  - pigeon | on the ledge | plump, white | return to the loft
  - spider | in the bathroom | hairy, tiny | spin a web
  - donkey | at the sanctuary | stubborn, lame | pull the cart
  - waiter | in the bistro | cheerful, new | earn a tip
  - reporter | outside the court | freelance, soaked | shout a question
  - miner | in the shaft | a union member, dusty | come up at five
  - scout | in the patrol | keen, twelve years old | earn a badge
  - dentist | at the practice | gentle, fully booked | recommend braces
  - shopper | in the mall | lost, carrying a bag | use a coupon
  - painter | in the studio | talented, broke | sell a portrait
  - inspector | from the ministry | thorough, in plain clothes | find a fault
  - golfer | on the green | a beginner, sunburnt | sink the putt
  - lodger | in the house | tidy, a student | cook on Sundays
  - penguin | in the colony | moulting, underweight | slide on the ice
  - squirrel | in the oak | red, bold | bury an acorn
  - elephant | in the herd | male, elderly | cross the river
  - bat | in the cave | hibernating, rare | hunt at dusk
  - crab | in the bucket | alive, soft-shelled | climb out
  - manager | at the retreat | stressed, well paid | give a presentation
  - plumber | in the directory | registered, cheap | answer the phone
  - voter | in the village | over sixty, loyal | turn out
  - actor | in the film | Irish, well known | perform a stunt
  - guard | at the gate | alert, bearded | raise the barrier
  - gardener | on the estate | seasonal, skilled | prune the vines
  - surgeon | at the hospital | senior, on leave | operate today
  - programmer | at the hackathon | sleepy, self-taught | fix a bug
  - jockey | in the paddock | light, superstitious | fall at the first fence
  - cleaner | on the rota | punctual, paid weekly | polish the floor
  - pony | on the moor | wild, piebald | approach the car
  - turtle | on the sand | exhausted, huge | reach the sea
  - butterfly | on the bush | blue, newly emerged | settle on a leaf
  - hound | in the kennel | muzzled, well fed | howl
  - lizard | on the wall | striped, basking | dart away
  - barber | on the high street | chatty, Turkish | open on Mondays
  - investor | at the pitch | wealthy, sceptical | back the scheme
  - drummer | in the parade | in costume, deafened | keep time
  - twin | in the study | identical, adopted | return the survey
  - angler | on the bank | patient, a member | land a pike
  - courier | on the route | early, on a moped | collect a signature
  - sofa | in the lounge | leather, second-hand | fit through the door
  - vaccine | in the fridge | in date, single-dose | cause a mild fever
  - tunnel | on the line | lit, Victorian | let in water
  - perfume | on the counter | floral, boxed | linger all day
  - spreadsheet | in the archive | protected, shared | contain an error
  - canoe | on the rack | fibreglass, scratched | tip over
  - peach | on the tree | soft, sun-warmed | attract wasps
  - tailor | in the district | elderly, in demand | offer alterations
  - referee | in the league | fit, strict | show a red card
  - translator | at the agency | certified, fluent in Korean | meet the deadline
  - swan | on the reservoir | nesting, aggressive | hiss
  - butcher | at the market | jolly, licensed | sell venison
  - llama | on the trek | woolly, bad-tempered | spit
  - firefighter | on the crew | off duty, a volunteer | climb the ladder

kinds:  # kind: two typical verb phrases | nouns that are kinds of it
  bird: lay eggs, build nests | robin, sparrow, owl, heron, magpie, finch, swan, pigeon, wren
  mammal: produce milk, breathe air | otter, badger, horse, whale, rabbit, camel, bat, tiger
  reptile: bask in the sun, have scales | lizard, snake, turtle, crocodile, gecko, iguana, alligator, tortoise
  insect: have six legs, hatch from eggs | ant, beetle, moth, wasp, cricket, dragonfly, locust, earwig
  dog: bark at strangers, follow scents | poodle, beagle, spaniel, terrier, collie, greyhound, dachshund, bulldog
  animal: need food, move about | goat, frog, eagle, spider, shark, zebra, worm, donkey, crab
  rodent: gnaw wood, store food | rat, hamster, squirrel, beaver, gerbil, vole, chipmunk, marmot
  primate: climb trees, live in groups | gorilla, chimpanzee, baboon, lemur, gibbon, orangutan, macaque
  big cat: stalk prey, eat meat | lion, tiger, leopard, jaguar, cheetah, cougar, panther
  raptor: hunt from the air, have talons | eagle, hawk, falcon, buzzard, kestrel, osprey, harrier
  seabird: eat fish, nest on the coast | gull, puffin, albatross, gannet, tern, cormorant, petrel
  songbird: sing at dawn, perch on twigs | thrush, blackbird, nightingale, lark, warbler, canary, linnet
  farm animal: need daily feeding, live on farms | cow, pig, goat, hen, ewe, bull, turkey, donkey
  pet: need care, live with people | kitten, puppy, hamster, budgie, guinea pig, ferret, gerbil
  sea creature: live in salt water, feed underwater | octopus, lobster, dolphin, shark, seahorse, stingray, oyster, urchin
  snake: shed skin, swallow prey whole | cobra, python, adder, viper, boa, rattlesnake, mamba
  horse: eat hay, wear shoes | mare, stallion, colt, filly, gelding, mustang, thoroughbred
  marsupial: carry young in a pouch, grow fur | kangaroo, koala, wombat, wallaby, possum, bandicoot, quokka
  mollusc: have soft bodies, need moisture | snail, slug, clam, mussel, oyster, scallop, limpet, whelk
  crustacean: have hard shells, moult | crab, lobster, prawn, barnacle, langoustine, hermit crab, copepod
  amphibian: breed in water, have moist skin | frog, toad, newt, salamander, axolotl, bullfrog, caecilian
  predator: hunt other animals, defend territory | fox, lynx, shark, hawk, weasel, hyena, crocodile, stoat
  herbivore: eat plants, graze for hours | giraffe, zebra, cow, rabbit, gazelle, llama, elephant
  parrot: mimic sounds, crack seeds | macaw, cockatoo, parakeet, budgie, lovebird, cockatiel, lorikeet
  tree: grow rings, cast shade | oak, birch, maple, willow, pine, beech, elm, cedar, poplar
  flower: attract insects, have petals | rose, tulip, daisy, lily, orchid, poppy, daffodil, violet
  plant: need light, put down roots | fern, shrub, vine, reed, palm, thistle, sunflower, nettle
  conifer: bear cones, produce resin | pine, fir, spruce, larch, cedar, cypress, redwood
  shrub: form hedges, need pruning | azalea, hydrangea, lilac, camellia, rhododendron, privet, fuchsia
  weed: spread quickly, annoy gardeners | dandelion, nettle, thistle, dock, bramble, buttercup, plantain
  houseplant: grow in pots, need watering | spider plant, fern, begonia, yucca, peace lily, geranium, rubber plant
  fruit: contain seeds, ripen in the sun | apple, pear, plum, peach, banana, melon, cherry, apricot, fig
  vegetable: contain fibre, grow in gardens | carrot, leek, onion, cabbage, turnip, parsnip, cauliflower, radish
  berry: stain fingers, make good jam | strawberry, raspberry, blueberry, blackberry, gooseberry, cranberry, mulberry
  citrus fruit: contain vitamin C, have thick peel | lemon, lime, orange, grapefruit, tangerine, clementine, kumquat
  nut: have shells, contain oil | walnut, almond, hazelnut, pecan, cashew, chestnut, pistachio
  mushroom: release spores, grow in damp places | chanterelle, morel, puffball, portobello, shiitake, cep, death cap
  pastry: contain butter, go stale | croissant, eclair, strudel, turnover, tart, profiterole, palmier
  dessert: taste sweet, follow the main course | trifle, sorbet, mousse, cheesecake, sundae, crumble, pavlova
  cake: rise in the oven, contain sugar | sponge, muffin, cupcake, brownie, fruitcake, torte, madeleine
  drink: quench thirst, come in glasses | lemonade, smoothie, milkshake, cola, juice, cordial, iced tea
  cocktail: contain alcohol, need mixing | martini, mojito, margarita, daiquiri, negroni, cosmopolitan, mimosa
  meal: satisfy hunger, take time to prepare | breakfast, lunch, dinner, supper, brunch, picnic, banquet
  snack: fill a gap, come in packets | pretzel, cracker, biscuit, flapjack, cereal bar, crisp, rice cake
  soup: simmer in a pot, come in bowls | broth, chowder, bisque, potage, gumbo, consomme, bouillon
  sausage: sizzle in a pan, contain meat | frankfurter, hot dog, bratwurst, salami, chipolata, saveloy, kielbasa
  sweet: rot teeth, come in wrappers | toffee, lollipop, humbug, gumdrop, caramel, marshmallow, peppermint
  tool: make work easier, wear out | hammer, saw, chisel, spanner, drill, screwdriver, file, mallet
  garden tool: get muddy, hang in sheds | spade, rake, hoe, trowel, fork, dibber, scythe
  power tool: use electricity, make noise | drill, sander, jigsaw, grinder, router, nail gun, circular saw
  utensil: help with cooking, need washing | whisk, ladle, spatula, grater, peeler, sieve, masher
  appliance: draw power, come with a warranty | fridge, dishwasher, toaster, kettle, microwave, blender, freezer
  pan: conduct heat, sit on the stove | wok, skillet, saucepan, griddle, frying pan, stockpot, crepe pan
  container: hold things, take up space | box, jar, barrel, crate, tin, bucket, basket, carton
  fastener: hold parts together, come in many sizes | screw, bolt, nail, rivet, staple, clip, buckle, zip
  blade: cut things, need sharpening | razor, scalpel, cleaver, sword, dagger, machete, sickle
  weapon: cause injury, require training | sword, spear, rifle, pistol, crossbow, cannon, dagger
  measuring device: give readings, need calibrating | thermometer, barometer, speedometer, voltmeter, stopwatch, altimeter, pressure gauge
  garment: cover the body, need laundering | shirt, skirt, dress, jacket, sweater, blouse, waistcoat, tunic
  hat: cover the head, blow off in the wind | beret, fedora, bowler, sombrero, beanie, bonnet, trilby
  shoe: protect the feet, come in pairs | sandal, loafer, sneaker, clog, brogue, moccasin, slipper
  coat: keep out the cold, have sleeves | parka, anorak, raincoat, overcoat, trench coat, duffel coat, mackintosh
  bag: carry belongings, have straps | rucksack, satchel, handbag, holdall, tote, duffel, schoolbag
  ornament: gather dust, decorate a room | figurine, vase, snow globe, bauble, statuette, wreath, wind chime
  gemstone: catch the light, cost a lot | ruby, emerald, sapphire, diamond, opal, garnet, amethyst
  accessory: complete an outfit, go out of fashion | belt, tie, bracelet, brooch, necklace, earring, shawl
  vehicle: carry people or goods, need maintenance | car, bus, lorry, van, tram, tractor, motorbike, taxi
  car: have four wheels, use roads | hatchback, saloon, convertible, limousine, coupe, sedan, roadster
  boat: float, have a hull | canoe, kayak, dinghy, yacht, barge, punt, trawler, catamaran
  ship: cross oceans, carry a crew | tanker, liner, freighter, frigate, galleon, icebreaker, destroyer
  flying machine: leave the ground, need a pilot | glider, helicopter, airliner, biplane, airship, seaplane, jet
  truck: haul loads, burn diesel | pickup, tipper, tanker, dustcart, cement mixer, tow truck, flatbed
  bicycle: have pedals, need oiling | tandem, mountain bike, racer, folding bike, cargo bike, penny-farthing, roadster
  train: run on rails, follow a timetable | express, sleeper, shuttle, freight train, bullet train, steam train, commuter train
  machine: have moving parts, break down | lathe, crane, pump, loom, bulldozer, photocopier, escalator
  farm machine: work the land, raise dust | tractor, combine, baler, plough, seed drill, harrow, muck spreader
  building: have a roof, stand on foundations | school, barn, hospital, factory, church, hotel, warehouse, castle
  home: provide shelter, have an address | cottage, bungalow, flat, villa, mansion, cabin, farmhouse, chalet
  room: have walls, need cleaning | kitchen, bedroom, attic, cellar, study, lounge, pantry, nursery
  shop: sell goods, serve customers | bakery, pharmacy, supermarket, boutique, delicatessen, newsagent, bookshop
  religious building: hold services, welcome the faithful | church, mosque, synagogue, temple, chapel, cathedral, gurdwara
  eatery: serve food, have menus | cafe, bistro, diner, pizzeria, canteen, brasserie, steakhouse
  school: teach pupils, employ teachers | academy, kindergarten, primary school, high school, boarding school, grammar school, lycee
  road: carry traffic, need resurfacing | motorway, lane, avenue, bypass, boulevard, highway, street
  barrier: block the way, mark a boundary | fence, wall, hedge, gate, railing, barricade, turnstile
  sports venue: host matches, draw crowds | stadium, arena, velodrome, racecourse, ice rink, ballpark, tennis court
  settlement: house people, appear on maps | village, town, city, hamlet, suburb, port, capital
  fortification: resist attack, have thick walls | castle, fort, citadel, bunker, rampart, watchtower, keep
  shelter: keep off the rain, offer cover | hut, shed, porch, gazebo, carport, awning, canopy
  doctor: treat patients, study medicine | surgeon, paediatrician, cardiologist, psychiatrist, dermatologist, radiologist, oncologist
  health worker: care for the sick, follow hygiene rules | nurse, paramedic, pharmacist, dentist, physiotherapist, optician, doctor
  scientist: run experiments, publish papers | chemist, physicist, biologist, geologist, botanist, zoologist, ecologist
  artist: create original work, develop a style | painter, sculptor, illustrator, photographer, engraver, cartoonist, muralist
  musician: practise daily, keep time | pianist, drummer, guitarist, violinist, cellist, trumpeter, flautist
  athlete: train hard, enter competitions | sprinter, swimmer, gymnast, rower, cyclist, boxer, hurdler
  writer: produce drafts, work with editors | novelist, poet, journalist, biographer, essayist, columnist, screenwriter
  builder: work on site, wear hard hats | bricklayer, roofer, plasterer, carpenter, scaffolder, stonemason, glazier
  lawyer: advise clients, know the law | solicitor, barrister, prosecutor, attorney, advocate, public defender, conveyancer
  teacher: explain things, set exercises | tutor, lecturer, professor, instructor, schoolmaster, governess, trainer
  relative: share family ties, come to weddings | aunt, uncle, cousin, niece, nephew, sister, grandfather, daughter
  ruler: hold power, govern a territory | king, queen, emperor, sultan, pharaoh, tsar, empress
  politician: seek votes, give speeches | senator, mayor, councillor, governor, president, minister, legislator
  soldier: obey orders, wear a uniform | private, corporal, sergeant, sniper, paratrooper, colonel, sapper
  criminal: break the law, risk arrest | burglar, smuggler, forger, pickpocket, arsonist, poacher, blackmailer
  performer: entertain audiences, rehearse | juggler, acrobat, comedian, magician, dancer, singer, clown
  shopkeeper: order stock, handle money | grocer, butcher, florist, fishmonger, jeweller, ironmonger, tobacconist
  office worker: sit at desks, answer emails | secretary, accountant, clerk, receptionist, administrator, typist, bookkeeper
  traveller: leave home, pack bags | tourist, pilgrim, backpacker, commuter, explorer, nomad, hitchhiker
  cleric: lead prayers, study scripture | priest, rabbi, imam, vicar, bishop, pastor, chaplain
  artisan: work by hand, learn a craft | weaver, blacksmith, cobbler, tailor, goldsmith, cooper, glassblower
  footballer: kick a ball, wear boots | striker, goalkeeper, winger, defender, midfielder, sweeper, fullback
  singer: learn lyrics, warm up | soprano, tenor, baritone, alto, crooner, chorister, bass
  worker: earn wages, take breaks | miner, cleaner, welder, waiter, driver, cashier, plumber, porter
  instrument: make music, take practice | piano, violin, flute, drum, trumpet, harp, guitar, accordion
  stringed instrument: need tuning, have strings | violin, cello, banjo, harp, guitar, mandolin, ukulele, sitar
  wind instrument: need breath, have a mouthpiece | flute, clarinet, oboe, bassoon, saxophone, recorder, trombone
  percussion instrument: keep the beat, sound when struck | drum, cymbal, tambourine, xylophone, gong, triangle, marimba
  seat: support a sitter, have legs | chair, stool, bench, sofa, armchair, pew, throne
  table: have a flat top, stand on legs | desk, workbench, coffee table, dining table, trestle table, card table, bedside table
  bed: have a mattress, offer rest | bunk, cot, futon, divan, cradle, four-poster, crib
  cupboard: have doors, hide clutter | wardrobe, sideboard, cabinet, locker, dresser, larder, closet
  light: brighten a room, give off a glow | lamp, lantern, torch, chandelier, candle, spotlight, bulb
  furnishing: soften a room, fade in sunlight | curtain, cushion, rug, carpet, throw, blind, tapestry
  heater: give off warmth, use energy | radiator, stove, furnace, boiler, brazier, fan heater, heat pump
  computer: run programs, store data | laptop, desktop, server, tablet, mainframe, workstation, supercomputer
  program: run on computers, receive updates | browser, compiler, text editor, debugger, media player, word processor, virus scanner
  gadget: need charging, become obsolete | smartphone, smartwatch, e-reader, drone, camcorder, satnav, fitness tracker
  peripheral: plug into a computer, need drivers | keyboard, printer, scanner, monitor, webcam, joystick, trackpad
  document: record information, get filed | contract, passport, invoice, certificate, report, deed, receipt
  book: have pages, sit on shelves | novel, atlas, dictionary, cookbook, memoir, textbook, encyclopedia
  message: convey news, reach a recipient | email, letter, text, postcard, telegram, memo, voicemail
  publication: have readers, carry articles | newspaper, magazine, journal, newsletter, tabloid, gazette, quarterly
  poem: use rhythm, have lines | sonnet, ode, limerick, ballad, elegy, epic, villanelle
  story: have a plot, feature characters | fable, legend, myth, fairy tale, parable, saga, anecdote
  film: run on screens, have a director | western, thriller, comedy, documentary, cartoon, musical, biopic
  song: have lyrics, carry a tune | lullaby, anthem, hymn, carol, shanty, ballad, aria
  dance: follow a rhythm, involve steps | tango, polka, salsa, rumba, jig, foxtrot, samba
  picture: show a scene, hang on walls | portrait, photograph, sketch, watercolour, landscape, etching, poster
  toy: amuse children, end up on the floor | doll, kite, teddy bear, rattle, yo-yo, puppet, spinning top
  puzzle: test the mind, have a solution | crossword, jigsaw, riddle, sudoku, maze, anagram, word search
  race: have a finish line, produce a winner | marathon, sprint, relay, regatta, steeplechase, triathlon, rally
  ball: roll, feature in games | football, basketball, baseball, volleyball, golf ball, tennis ball, marble
  exercise: burn calories, build strength | squat, lunge, push-up, plank, sit-up, burpee, deadlift
  celebration: bring people together, mark an occasion | wedding, birthday party, carnival, jubilee, christening, housewarming, graduation
  meeting: follow an agenda, take up time | briefing, conference, interview, seminar, summit, workshop, appraisal
  journey: cover distance, have a destination | voyage, flight, cruise, trek, commute, pilgrimage, road trip
  payment: move money, leave a record | refund, deposit, tip, salary, instalment, donation, fee
  crime: carry a penalty, harm victims | burglary, robbery, fraud, assault, forgery, kidnapping, theft
  injury: cause pain, take time to heal | sprain, fracture, bruise, burn, cut, graze, dislocation
  illness: cause symptoms, need treatment | cold, fever, migraine, infection, ulcer, allergy, tumour
  medicine: treat illness, come in doses | antibiotic, painkiller, antacid, sedative, laxative, antihistamine, steroid
  organ: need blood, perform a function | heart, lung, liver, kidney, brain, spleen, bladder
  bone: contain calcium, show on X-rays | rib, skull, femur, collarbone, kneecap, shinbone, jawbone
  joint: allow movement, get stiff | knee, elbow, hip, ankle, wrist, shoulder, knuckle
  storm: bring strong winds, cause damage | hurricane, typhoon, blizzard, cyclone, gale, squall, thunderstorm
  waterway: carry water, have banks | river, canal, stream, creek, brook, channel, estuary
  landform: shape the landscape, erode slowly | hill, valley, cliff, canyon, dune, mountain, ridge
  habitat: support wildlife, need protection | marsh, forest, meadow, reef, desert, heath, swamp
  disaster: endanger lives, make headlines | earthquake, flood, wildfire, famine, landslide, drought, avalanche
  shape: have an outline, enclose an area | circle, square, triangle, hexagon, oval, rectangle, pentagon
  coin: jingle in pockets, come from a mint | dime, nickel, quarter, sovereign, shilling, doubloon, florin
  writing implement: leave marks, fit in the hand | pen, pencil, crayon, marker, quill, biro, highlighter
  timepiece: tell the time, need setting | watch, alarm clock, sundial, chronometer, grandfather clock, cuckoo clock, carriage clock
  drinking vessel: hold liquid, have a rim | mug, cup, tumbler, goblet, tankard, beaker, wineglass
  organisation: have members, set goals | charity, company, union, club, cooperative, guild, political party
  fund: hold money, have rules on spending | trust, endowment, scholarship fund, reserve, kitty, hedge fund, bursary
  test: measure ability, produce a score | exam, quiz, audition, driving test, spelling test, oral, mock exam
  brush: have bristles, wear down | toothbrush, hairbrush, paintbrush, broom, nailbrush, scrubbing brush, shaving brush
  opening: let air through, break up a wall | door, window, hatch, vent, archway, porthole, skylight
  signal: attract attention, carry a meaning | siren, flare, beacon, whistle, traffic light, buzzer, foghorn

causes: [  # two or three verb phrases, each leading to the next
  skip breakfast | feel hungry by noon | buy a sandwich, oversleep | miss the bus | arrive late, forget an umbrella | get soaked | change clothes,
  stay up late | wake up tired | drink extra coffee, study hard | pass the exam | get into college, lose the house key | call a locksmith | pay a call-out fee,
  run a red light | get a ticket | pay a fine, train all winter | build up stamina | finish the marathon, touch the stove | burn a finger | need a plaster,
  eat bad oysters | fall ill | take a day off, leave the tap running | flood the bathroom | claim on the insurance,
  drop the phone | crack the screen | visit the repair shop, save every month | build a deposit | buy a flat, work overtime | earn extra money | book a holiday,
  ignore the fuel gauge | run out of petrol | walk to a garage, slip on the ice | break a wrist | wear a cast,
  sit in the sun all day | get sunburnt | sleep badly, misread the map | take a wrong turn | end up in a field,
  practise scales | improve quickly | pass the grade, plant early | harvest in July | sell at the summer fair,
  forget the password | get locked out | ring the help desk, click a fake link | download a virus | wipe the laptop,
  skip the tests | ship a bug | roll back the release, delete the wrong folder | lose the project | restore from backup,
  automate the report | save an hour a day | leave work earlier, win the heat | reach the final | appear on television,
  foul the striker | receive a red card | miss the next match, skip the warm-up | pull a muscle | see a physio, lift weights | grow stronger | move up a class,
  score a hat-trick | impress the scout | sign a contract, overspend in December | go into debt | cancel the gym membership,
  miss a payment | incur a penalty | complain to the bank, land a big client | earn a bonus | replace the car,
  ask for a raise | meet the director | present the figures, lose the job | look for work | attend interviews,
  leave the gate open | lose the goats | search the lanes, spread compost | enrich the soil | grow bigger leeks,
  overwater the cactus | rot the roots | throw the plant away, keep hens | collect eggs daily | bake more cakes,
  mend the fence | keep the deer out | save the lettuces, pack too much | exceed the baggage limit | pay a surcharge,
  book early | get a cheap fare | have money to spare, mislay the passport | visit the consulate | fly home late,
  fly overnight | suffer jet lag | doze through the meeting, learn Spanish | chat with locals | make new friends,
  chop onions | start crying | reach for a tissue, add too much salt | spoil the stew | order a pizza,
  forget the timer | burn the biscuits | set off the smoke alarm, bite an olive stone | chip a tooth | see the dentist,
  eat a raw chilli | gasp for air | gulp some milk, adopt a puppy | walk every morning | lose weight, stroke the cat | start sneezing | take an antihistamine,
  disturb a wasp nest | get stung | apply some cream, feed the birds | attract finches | take up photography,
  walk through nettles | develop a rash | visit the chemist, shout at the match | go hoarse | whisper all Monday,
  play loud music | annoy the neighbours | receive a complaint, forget the anniversary | feel guilty | buy flowers, tell a lie | get caught out | apologise,
  help a stranger | receive a thank-you card | feel proud, park on the pavement | get clamped | phone the council,
  drive over a nail | get a puncture | fit the spare, leave the headlights on | drain the battery | borrow jump leads,
  speed past a camera | collect penalty points | pay more for insurance, sell the car | cycle to work | get fitter,
  write a novel | approach an agent | receive an offer, enter the contest | win first prize | give an interview,
  post a funny video | gain followers | attract a sponsor, take singing lessons | gain confidence | join a band, drop a stitch | unpick the row | start again,
  insulate the loft | use less gas | cut the bills, drill into a pipe | cause a leak | call a plumber, overload the socket | blow a fuse | hunt for a torch,
  paint the ceiling | splash the carpet | hire a cleaner, clear the attic | find old letters | read all evening,
  witness a crash | give a statement | testify in court, break the contract | face a lawsuit | hire a solicitor,
  file the return late | owe interest | write to the tax office, inherit a cottage | move to the country | take up gardening,
  stand for the council | knock on doors | win the seat, miss a lecture | borrow some notes | copy the diagrams, fail the test | book a resit | revise again,
  lose the textbook | share with a classmate | fall behind, win a scholarship | study abroad | become fluent, talk in class | get a detention | come home late,
  stop smoking | breathe more easily | take up running, drink coffee at midnight | lie awake | yawn all morning, stare at a screen | get a headache | lie down,
  wear new boots | get blisters | limp home, catch a cold | cough all night | stay in bed, lower the prices | draw more customers | hire an assistant,
  advertise online | receive more orders | run out of stock, open a second shop | take out a loan | work longer hours,
  serve cold soup | get a bad review | lose bookings, miscount the change | short the till | stay to recount, climb the tower | feel dizzy | sit down,
  rock the canoe | fall overboard | swim ashore, set off at dawn | beat the traffic | arrive early, hike in fog | lose the trail | call for rescue,
  forget the gloves | get numb fingers | drop the flask, wash wool in hot water | shrink the jumper | buy a replacement,
  spill red wine | stain the shirt | go to the dry cleaner, gain weight | outgrow the suit | visit a tailor, try on a coat | like the fit | head for the till,
  keep the receipt | return the kettle | get a refund, volunteer for the project | work weekends | feel worn out,
  reply to the whole list | reveal the surprise | upset the organiser, prepare thoroughly | answer every question | get the job,
  mute the phone | miss a call | listen to the voicemail, misspell the address | lose the parcel | reorder the goods,
  buy binoculars | visit the estuary | spot a curlew, cast a line | hook a trout | cook supper, sow wildflowers | attract butterflies | count the species,
  chop logs | work up a sweat | take a shower, light a bonfire | fill the garden with smoke | shut the windows, move house | change address | notify the bank,
  have a baby | take parental leave | miss the reorganisation, get engaged | plan a wedding | send invitations,
  retire early | have more free time | learn woodwork, invite twenty guests | run short of chairs | borrow a bench,
  read the label | notice the allergen | choose another brand, give blood | feel faint | rest on the couch,
  fail the eye test | order glasses | see more clearly, take the antibiotics | recover quickly | return to work,
  stretch daily | become more supple | do the splits, back the wrong horse | lose the stake | leave the track,
  buy a raffle ticket | win a hamper | share the chocolates, spot an error | alert the editor | earn some praise,
  lend a friend money | run short | skip the concert, check the forecast | expect rain | pack a waterproof,
  upgrade the router | get a faster connection | stream the match, share a password | breach the policy | lose access,
  fill the disk | crash the server | wake the on-call engineer, document the code | field fewer questions | finish sooner,
  encrypt the drive | forget the key | lose the photos, join a choir | meet new people | go out more,
  watch a horror film | have nightmares | leave the light on, dance all night | ache the next day | cancel the hike,
  take the night shift | sleep by day | miss the delivery, lean on the wet paint | ruin a sleeve | buy a new jacket,
  rush the job | make mistakes | redo the work, measure carelessly | cut the plank short | buy more timber, oil the hinge | stop the squeak | sleep soundly,
  sharpen the saw | cut faster | finish by lunch, climb a shaky ladder | fall off | bruise a hip, doze on the train | miss the stop | take a taxi back,
  board the wrong bus | reach the wrong town | ask for directions, travel in August | queue for hours | lose patience,
  haggle at the stall | get a bargain | boast at dinner, drink from the stream | catch a bug | spend a day indoors,
  leave the freezer open | thaw the food | cook a huge stew, make too much jam | run out of jars | ask the neighbours,
  grow courgettes | end up with a glut | make chutney, forget the yeast | bake a flat loaf | feed the ducks,
  host a barbecue | buy charcoal | carry a heavy sack, argue with the boss | regret the outburst | send an apology,
  mentor a trainee | gain experience | earn a promotion, miss the deadline | anger the client | lose the account,
  attend the conference | meet an investor | launch a company, lose the badge | wait at reception | get a day pass, run upstairs | get out of breath,
  eat a big lunch | feel sleepy, tell a joke | get a laugh, pull the cord | stop the train, press the button | summon the lift,
  open the window | let in a draught, blow out the candles | make a wish, turn the key | start the engine, water the lawn | raise the water bill,
  kick the wall | hurt a toe, swim in the sea | taste salt, shovel snow | strain a shoulder, read in the car | feel queasy, peel an orange | get sticky fingers,
  walk on the beach | find a fossil, hear the siren | pull over, smell smoke | raise the alarm, see a spider | scream, taste the lemon | wince,
  step in a puddle | soak a sock, sign the lease | collect the keys, pay the fare | receive a ticket, renew the licence | keep driving,
  plead guilty | receive a lighter sentence, appeal the fine | attend a hearing, register to vote | get a polling card,
  report the pothole | hear from the council, make a will | name an executor, break the curfew | get grounded, return the form | join the waiting list,
  install the update | restart the computer, clear the cache | free up space, mistype the code | see an error, unplug the modem | lose the connection,
  subscribe to the newsletter | get weekly emails, enable alerts | receive more messages, resize the image | blur the text, close the tab | lose the draft,
  dim the screen | extend the battery life, merge the change | trigger a build, serve an ace | win the game, drop the baton | lose the relay,
  beat the record | make the headlines, miss the penalty | hang back in shame, wax the skis | glide faster, pedal uphill | change gear,
  lose the toss | bowl first, land a punch | score a point, trip on the hurdle | finish last, sacrifice the queen | force checkmate,
  shear the flock | sell the wool, drain the marsh | gain a field, prune the vine | get better grapes, rotate the crops | reduce disease,
  net the cherries | foil the blackbirds, muck out the stable | need a bath, buy a cockerel | wake at dawn, dig a pond | attract frogs,
  fell the ash | open up the view, store the hay damp | lose the bales, use a coupon | save a dollar, shop hungry | overfill the trolley,
  order in bulk | qualify for free delivery, lose the voucher | pay full price, compare prices | find a better deal, break a vase | pay for the damage,
  tip generously | get a warm smile, queue overnight | get front-row seats, join the loyalty scheme | collect points, pick the wrong size | exchange the shoes,
  floss daily | avoid fillings, meditate each morning | feel calmer, skip the sunscreen | turn red, have the jab | get a sore arm,
  carry heavy boxes | get backache, cut out sugar | lose a kilo, take a sleeping pill | nod off, wear earplugs | sleep through the party,
  drink too much punch | wake with a hangover, sprain a knee | use crutches, raise a hand | attract attention, memorise the tables | calculate faster,
  read widely | learn new words, hand in the essay early | relax at the weekend, forget the kit | sit out the lesson, top the class | receive a medal,
  hire a tutor | catch up in maths, finish the thesis | graduate in July, mix the chemicals | produce a gas, sit at the back | squint at the board,
  miss the connection | spend a night in Frankfurt, take the coast road | see the lighthouse, cross the date line | gain a day, declare the goods | pay duty,
  rent a scooter | explore the island, reserve a sleeper | arrive rested, lose the luggage | buy a toothbrush, sail in a gale | get seasick,
  climb above the clouds | watch the sunrise, follow the signs | find the castle, bleed the radiator | warm the bedroom,
  sweep the chimney | get covered in soot, slam the door | wake the baby, hang a mirror | brighten the hall, change the locks | feel safer,
  label the boxes | unpack quickly, leave crumbs out | attract ants, descale the kettle | make better tea, tidy the garage | find the missing drill,
  fit solar panels | sell electricity, tune the banjo | sound better, overexpose the film | ruin the shot, glue the model | wait an hour,
  finish the quilt | enter the county show, collect stamps | fill an album, learn a card trick | amaze the children,
  solve the last clue | complete the crossword, fly a kite near trees | snag the string, brew cider | need more bottles,
  trace the family tree | discover a cousin, chair the meeting | set the agenda, jam the copier | call the technician, submit the receipts | get reimbursed,
  work from home | save on fares, hit the sales target | win a trip, resign suddenly | forfeit the bonus, delegate the task | free an afternoon,
  double-book the room | move the workshop, proofread the slides | catch a typo, bring in doughnuts | please the team,
  answer an advert | view the flat | make an offer, hear a rattle | open the bonnet | find a loose bolt,
  take a first-aid course | learn resuscitation | save a life, lose a filling | feel a twinge | book a check-up,
  spot a bargain | buy three | run out of cupboard space, join the union | attend a rally | carry a banner,
  pick blackberries | scratch an arm | reach for the antiseptic, borrow a van | collect the sofa | furnish the lounge,
  misjudge the tide | get cut off | call the coastguard, rehearse the toast | speak fluently | get applause,
  build a prototype | show the board | secure funding, ignore the reminder | miss the renewal | lose the domain,
  swap shifts | free up Saturday | watch the derby, sell old clothes | raise some cash | buy a guitar, read the reviews | switch hotels | sleep better,
  skim the instructions | fit the shelf upside down | take the unit apart, feed a stray | gain a pet | buy a basket,
  paddle in the surf | tread on a shell | hobble ashore, oversalt the chips | get thirsty | order a lemonade, take up fencing | buy a mask | enter a tournament,
  cancel the cable package | watch less television | read more, mishear the platform number | wait in the wrong place | miss the express,
  thin the carrots | give the roots room | pull a fine crop, raise the rent | lose a tenant | advertise the room,
  leave a window open | let the rain in | mop the sill, publish a paper | gain recognition | get invited to speak,
  install a doorbell camera | film a fox | share the clip, get a splinter | fetch the tweezers | pull the sliver out,
  overtighten the screw | split the wood | cut another piece, skip a dose | feel worse | phone the surgery,
]

credentials: [  # what one can have, with its article
  a permit, written consent, an appointment, a ticket, a valid passport, a visa, a driving licence, a membership card, a day pass, a wristband, a reservation,
  an invitation, a prescription, a doctor's note, a referral, a receipt, a voucher, a security badge, a key card, an access code, a work permit,
  a fishing licence, a parking disc, a boarding pass, a season ticket, a student card, photo identification, proof of address, proof of age, travel insurance,
  liability cover, parental permission, planning permission, security clearance, a search warrant, a court order, a power of attorney, a signed waiver,
  a character reference, a letter of introduction, a first-aid certificate, a food hygiene certificate, a diploma, a degree, a teaching qualification,
  a forklift licence, a pilot's licence, a press card, a backstage pass, a hall pass, a purchase order, a budget code, a manager's approval, a second signature,
  an admin account, an API token, a hardware key, a verified email address, a paid subscription, a software licence, a hard hat, a life jacket, a helmet,
  safety goggles, a high-visibility vest, steel-capped boots, a harness, a lab coat, a hairnet, a head torch, a vaccination record, a clean driving record,
  a medical certificate, a negative test result, a health card, a blue badge, a residence card, a birth certificate, a tenancy agreement, a guarantor,
  a sponsor, an escort, a chaperone, a guide, a trading licence, an export certificate, a customs form, a delivery note, a tax number, a bank account,
  a credit card, a loyalty card, a gift token, a booking reference, a locker key, a race number, a handicap certificate, a black belt, a diving logbook,
  a coaching badge, a grazing right, a shotgun certificate, a burning permit, a pet passport, a radio licence, ethical approval, a risk assessment,
  an exemption letter, prior experience, the owner's blessing,
]

standings: [  # what one can be, with no article
  member, night porter, qualified electrician, resident, employee, volunteer, student, teacher, parent, guardian, adult, citizen, homeowner, tenant, landlord,
  shareholder, director, manager, supervisor, team leader, registered nurse, doctor, pharmacist, paramedic, first aider, patient, carer, blood donor, vet,
  dentist, solicitor, magistrate, notary, police officer, firefighter, customs official, councillor, registered voter, diplomat, veteran, administrator,
  maintainer, code owner, moderator, subscriber, beta tester, account holder, auditor, treasurer, trustee, club captain, referee, certified coach,
  season-ticket holder, competitor, finalist, steward, marshal, instructor, strong swimmer, hotel guest, frequent flyer, crew member, licensed driver, pilot,
  tour guide, first-class passenger, delivery driver, park ranger, gamekeeper, landowner, farmer, licensed trader, wholesaler, regular customer, supplier,
  approved contractor, site engineer, crane operator, apprentice, graduate, prefect, professor, researcher, examiner, accredited journalist, chef, keyholder,
  fire warden, senior partner,
]

duties: [  # verb phrases done as a precondition
  sign the register, pay the deposit, show a passport, fill in a form, book a slot, read the safety notice, watch the induction video, pass a medical,
  take a shower, wear a helmet, ask the owner, notify the council, inform a supervisor, obtain a quote, submit a plan, register online, create an account,
  accept the terms, verify an email address, enter a code, change the default password, back up the data, run the tests, open a ticket, get a second opinion,
  request a review, update the changelog, scan the attachment, log the visit, attend a briefing, complete the training, sit an exam, provide two references,
  give advance notice, settle the bill, clear the arrears, buy a token, leave a contact number, hand over the keys, return the old badge, check the oil,
  inspect the ropes, test the brakes, fasten the seat belt, lock the cabinet, switch off the mains, isolate the supply, put on gloves, remove all jewellery,
  tie back long hair, disinfect the boots, wash the equipment, sterilise the needles, weigh the load, measure the gap, label the samples, cover the food,
  wipe down the bench, empty the tank, close the valve, consult a doctor, fast for twelve hours, declare any allergies, have a blood test, finish the homework,
  tidy the bedroom, do the dishes, warm up, join the club, renew the membership, swear an oath, post a bond, disclose any conflicts, serve a probation period,
  win a qualifying round, collect a wristband, queue at the desk, ring the bell, call ahead, report to reception, clear customs, validate the ticket,
  reserve a seat, check the tide tables, file a flight plan, radio the tower, study the route, hire a guide, insure the vehicle, display a permit,
  muzzle the dog, vaccinate the herd, tag the calves, fence the plot, survey the site, warn the neighbours, post a notice, hold a vote, agree a price,
  countersign the order, count the float, keep a copy, prove ownership, undergo a background check, make a donation, send a written request,
  calibrate the scales, charge the radio, draw up an inventory, photograph the damage,
]

authorities: [  # singular sources of rules
  the warden, the staff handbook, the sign by the door, the manager, the landlord, the head teacher, the coach, the referee, the doctor, the ward sister,
  the site supervisor, the safety officer, the caretaker, the park ranger, the captain, the conductor, the judge, the council, the committee, the ministry,
  the lease, the contract, the rule book, the code of conduct, the user manual, the bylaw, the statute, the insurance policy, the notice in the lobby,
  the welcome letter, the company policy, the style guide, the licence agreement, the school charter, the club constitution, the memo from head office,
  the poster in the canteen, the label on the box, the court order, the travel advisory, the system administrator, the security team, the project lead,
  the receptionist, the head chef, the farm owner, the vet, the tour leader, the airline, the bank, the regulator, the inspector, the union, the organiser,
  the babysitter, the duty officer, the fire marshal, the governing body, the booking confirmation, the onboarding checklist,
]

quotas: [  # verb | the plural noun that it counts
  borrow | chairs, carry | kilos, stay | nights, spend | dollars, invite | guests, book | rooms, buy | tickets, order | drinks, take | photos, bring | bags,
  catch | crabs, pick | apples, plant | trees, keep | hens, own | dogs, park | cars, drive | miles, work | hours, miss | lessons, submit | entries,
  send | messages, upload | files, download | songs, store | gigabytes, create | accounts, open | tabs, run | jobs, print | pages, copy | chapters,
  make | calls, withdraw | pounds, transfer | euros, deposit | cheques, claim | expenses, earn | points, redeem | vouchers, return | items, try | samples,
  sell | cakes, display | posters, swallow | tablets, drink | cups, eat | biscuits, burn | calories, lift | crates, swim | lengths, play | rounds,
  score | goals, field | substitutes, bowl | overs, enter | races, climb | routes, hire | bikes, rent | lockers, reserve | seats, check | suitcases,
  pack | bottles, import | cigars, visit | countries, board | horses, graze | cows, shear | ewes, fell | oaks, cut | branches, dig | holes, pump | litres,
  spray | acres, harvest | rows, gather | mussels, light | candles, hang | pictures, install | cameras, paint | walls, build | sheds, stack | pallets,
  load | boxes, tow | trailers, ship | parcels, deliver | pizzas, serve | tables, ask | questions, write | words, answer | emails, attempt | problems,
  choose | modules, skip | meetings, teach | classes, supervise | trainees, employ | assistants, interview | candidates, nominate | colleagues, cast | votes,
  sign | contracts, file | appeals, call | witnesses, schedule | appointments, treat | patients, admit | visitors, prescribe | doses, donate | coats,
  watch | episodes, stream | films, record | tracks, post | comments, share | links, register | devices, add | users, launch | instances, delete | records,
  merge | branches, use | towels, wash | loads, fill | buckets, bake | trays, roast | chickens, pour | glasses, collect | shells, adopt | cats,
  walk | kilometres, wait | minutes, swap | shifts, roll | barrels, draw | cards, throw | darts, fire | arrows, fly | kites, host | parties, lend | tools,
  bet | chips, save | drafts,
]

asides: [  # sentences that bear on nothing
  A light drizzle fell for most of the morning., The hills looked blue in the distance., The building was once a biscuit factory.,
  Swallows nest under the eaves every spring., The postman usually comes at about eleven., It had been an unusually mild October.,
  The square is paved with local granite., Somebody had left a scarf on the railing., The kettle takes ages to boil.,
  A church bell was ringing across the valley., The town grew up around a wool market., Frost had silvered the lawn overnight.,
  The corridor smells faintly of floor polish., Two magpies were squabbling on the roof., The river is at its widest here.,
  Tuesday is generally the quietest day., The walls were repainted last summer., A tractor was crawling along the lane.,
  The founder's portrait hangs above the stairs., Clouds were building in the west., The radio was playing an old waltz.,
  Most of the houses date from the twenties., The cherry trees flowered early this year., A ginger cat sleeps on the windowsill.,
  The coffee comes from a farm in Colombia., Traffic was light for a Friday., The moon rose behind the water tower., The carpet is a deep shade of green.,
  Lunch that day was lentil soup., The bridge took six years to build., Gulls followed the plough across the field., The clock in the hall runs slightly fast.,
  Autumn is the prettiest season in these parts., The street is named after a botanist., Rain drummed on the skylight all afternoon.,
  The old station is now a tea room., A jogger went by in a yellow cap., The air smelled of cut grass., The office overlooks a small canal.,
  Snow lingered on the higher slopes., The baker starts work long before sunrise., Ivy covers most of the north wall., The village has two pubs and a pond.,
  Thunder grumbled somewhere over the plain., The logo was designed by a local student., Leaves had drifted against the fence., The tide was a long way out.,
  An aeroplane left a thin white trail., The staircase has forty-two steps., Everyone was talking about the cup final., The wind had swung round to the north.,
  A Roman road once ran through here., The curtains were a wedding present., Crickets chirped in the long grass., The vending machine hums all day.,
  The lake turns pink at sunset., Her grandfather kept pigeons for fifty years., The lobby has a black and white floor., Steam rose from the wet pavement.,
  The company began in a rented garage., Poppies grow thickly along the embankment., The evening was warm and very still.,
  A delivery van was idling at the corner., The school celebrated its centenary in March., The harbour lights came on one by one.,
  He takes his tea with two sugars., The valley is famous for its plums., Sunlight slanted through the blinds., The mill wheel was restored by volunteers.,
  A dog barked twice in the distance., The new road opened three years ago., Mist hung over the water meadows., The team wears maroon and gold.,
  Someone was frying onions next door., The desert cools quickly after sundown., The tower leans a little to the east.,
  Acorns crunched underfoot along the avenue., The newsletter comes out every other month., A rainbow appeared briefly over the docks.,
  The benches are made from recycled bottles., The island has a population of nine hundred., Her desk faces the car park., Hail rattled against the shutters.,
  The recipe came from a great-aunt in Naples., Lambs were racing round the paddock., The lift plays gentle piano music., Salt was mined here for centuries.,
  The sky was the colour of slate., A child's mitten lay on the path., The neighbours have just come back from Peru., The fountain was a gift from a twin town.,
  Dragonflies skimmed over the reeds., The morning train was half empty., The ceiling beams came from an old ship., It was the longest day of the year.,
  The florist has a striped awning., Woodsmoke drifted up from the cottages., The mascot is a cheerful purple otter., The pavement was still warm at dusk.,
  They repaved the high street in the spring., A heron stood motionless in the shallows., The cafeteria does a decent apple pie.,
  The prairie stretches all the way to the horizon., His bicycle has a wicker basket., The first settlers arrived by river., Icicles hung from the gutter.,
  The meeting rooms are named after planets., Wild garlic carpets the woods in April., The barometer had been falling since breakfast.,
  A busker was tuning up outside., The courthouse has a copper dome., She does the crossword on the bus., Sand had blown across the boardwalk.,
  The orchard slopes gently towards the south., The wallpaper has a pattern of ferns., Geese passed overhead in a ragged line.,
  The stadium can be seen from the motorway., The monsoon came a week early., A pot of basil stands by the sink., The railway reached the town in 1862.,
  The stars were very bright that night., The janitor whistles while he works., Lavender lines the front path., The map on the wall has faded badly.,
  Puddles shone under the streetlamps., The farm has been in the family for generations., A moth was circling the porch light.,
  The shop smells of leather and cedar., The afternoon passed slowly and pleasantly., The cliffs are made of soft white chalk.,
  The twins were born during a snowstorm., A freight train rumbled through at midnight., The courtyard catches the morning sun.,
  The mayor used to be a geography teacher., Blackberries were ripening in the hedges., The keyboard has a slightly sticky space bar.,
  The bay was as flat as glass., Market stalls were going up in the square., The roof tiles came from Spain., Dew sparkled on the cobwebs.,
  The clinic moved here from across town., An owl lives in the hollow beech., The humidity made everyone a little drowsy., Their dog is called Biscuit.,
  The skyline has changed a lot lately., Fresh bread arrives at seven each morning., The well in the yard is medieval., A kite was caught in the poplars.,
  The radiators tick as they warm up., The region exports olives and cork., Shadows lengthened across the cricket pitch.,
  The receptionist collects vintage postcards., A warm breeze blew in from the gulf., The gate was forged by the village blacksmith.,
  Frogs were croaking in the ditch., The calendar shows a picture of Lake Como., The bus shelter was painted by schoolchildren.,
  Spring comes late at this altitude., He hums when he is concentrating., The lighthouse was automated decades ago.,
  Pumpkins were piled outside the grocery store., The floorboards are original Baltic pine., Lightning flickered far out at sea., The anthem has five verses.,
  She grew up beside a sugar refinery., The dunes shift a little every year., Pigeons strutted about the platform., The boardroom table seats fourteen.,
  The day began with a heavy dew., A famous poet once lodged next door., The rice terraces glow green after rain., The photocopier is older than the intern.,
  Bats come out over the barn at twilight., The avenue was planted after the war., Somebody's phone was buzzing in a drawer., The stream runs brown with peat.,
  The diner still has its original jukebox., Tulips filled the window boxes., The forecast mentioned scattered showers., The campus sprawls over three hills.,
  A squirrel darted along the power line., The mugs in the kitchen are all different., The canyon walls turn orange at dawn.,
  Grandad listens to the shipping forecast., The town hall clock was made in Geneva., Pollen dusted every parked car., The gym used to be a cinema.,
  Waves slapped lazily against the jetty., The project is named after a mountain., Washing flapped on a line across the alley.,
  The vineyard was replanted in the nineties., A fire crackled in the grate., The subway was warm and crowded., Moss grows thickly on the shaded side.,
  The chef comes from a fishing village., Daylight was fading by four o'clock., The quilt took two winters to finish., Cattle were sheltering under the oaks.,
  The airport is built on reclaimed land., A bowl of lemons brightened the counter., The marsh is loud with birds in May., His handwriting slopes to the left.,
  The castle changed hands eleven times., Sleet gave way to sunshine by lunchtime., The waiting room has a view of the hills.,
  Combines worked late into the evening., The font on the menu is rather ornate., A hot-air balloon drifted over the ridge.,
  The neighbourhood is known for its murals., She always takes the stairs., The pine forest smells sweet after rain., The trophy is shaped like a pineapple.,
  Bunting still hung from the summer fair., The coast road winds through seven villages., The printer paper comes in blue boxes.,
  A robin was singing in the holly., The cellar stays cool all year., Fireflies blinked at the edge of the yard., The ring road was busy as usual.,
  The local accent is soft and slow., The sun was setting behind the grain silos., Her umbrella has a wooden duck handle.,
  The plaza fills with starlings each evening., The tunnel was dug by hand., A faint smell of paint hung about., The ponies grow shaggy in winter.,
  It has not rained since the weekend., Nobody remembers who planted the walnut tree., There was no wind at all that morning.,
  The old clock never keeps good time., The sea wasn't very warm for July., Nothing much happens here in February., The village has no traffic lights.,
  She doesn't care much for jazz., The fog did not lift until noon., None of the roses had opened yet., He has never been to Scotland.,
  The paint isn't quite the same shade., There wasn't a cloud in the sky., Neither twin likes marzipan., The mill no longer grinds flour.,
  The swifts haven't come back yet., No one knows how the lane got its name., The coffee was not especially strong., The summit isn't visible from the town.,
  It hardly ever snows on the coast., The cat didn't stir all afternoon., The river never freezes this far south.,
  There are no photographs of the first building., The journey doesn't take long by train., The plums were not as sweet this year.,
  Nowhere else in the county is so flat., The radio had nothing but static., The night passed without a sound., The architect never saw the finished tower.,
  The heating wasn't on that day., Not many tourists come in November., The pond has no fish in it., Her brother doesn't follow football.,
  The streetlights had not come on yet., Nobody was sitting on the terrace., The weather was neither hot nor cold., The attic hasn't been painted in years.,
  The echo never fails to amuse children., There is no record of the original colour., The bakery's sign isn't very old., The leaves have not started to turn.,
  He couldn't place the tune., The valley gets no sun in December., The two clocks never quite agree., The storm didn't amount to much.,
  None of the neighbours owns a piano., The soup needed no extra salt., The moon was not yet up., The office plant has never flowered.,
  It wasn't the first wet summer., The hedge doesn't grow much in the shade., No trains were passing at that hour., The town was not always so quiet.,
  She never learned to whistle., The postcard had no date on it., The hens don't seem to mind the rain., Nothing grows on the top of the crag.,
  The mountains aren't far from here., The film was not a great success., Nobody has seen the otter lately., The barn owl wasn't out that evening.,
  There's no sign of spring yet., The stairs don't creak any more., The lake is not as deep as it looks., The ranch lies at the end of a gravel road.,
  Cicadas droned through the heat of the day., The porch swing was painted sky blue., A tram clanged its way up the hill.,
  The bookshop has a creaky spiral staircase., Mangoes were ripening behind the house., The dam was finished in the fifties.,
  Her ringtone is a snatch of birdsong., Fishing boats dotted the horizon., The playground was full of fallen conkers., The lecture block is clad in red brick.,
  A thin crescent moon hung over the rooftops., The barber keeps a jar of mints., Heather turns the moor purple in August.,
  The servers are named after cheeses., Chalk drawings covered the sidewalk., The wheat stood tall and golden., His uncle once drove a steam engine.,
  The balcony looks onto a row of limes., Church Street floods with sunshine around three., The caretaker grows chillies on the windowsill.,
  Reeds whispered along the riverbank., The hotel was a convent long ago., A cement mixer churned across the road., The evenings are drawing in.,
  The team photo hangs slightly crooked., Cinnamon scented the whole stairwell., The pass was first crossed by traders., Sparrows were bathing in the dust.,
  The week had gone by quickly.,
]

given_names:  # pronoun: first names
  he: [
    Adam, Ahmed, Akira, Alejandro, Amir, Anders, Andre, Arjun, Bao, Ben, Bogdan, Carlos, Chidi, Cormac, Daniel, Darius, David, Diego, Dmitri, Emeka, Enzo,
    Farid, Felix, George, Giorgos, Hamza, Hassan, Henry, Hiroshi, Hugo, Ibrahim, Ivan, Jamal, Javier, Joao, Jonas, Kenji, Kofi, Kwame, Lars, Liam, Luca, Malik,
    Marek, Mateo, Mehmet, Nikhil, Oliver, Omar, Owen, Pavel, Pedro, Rahul, Ravi, Samuel, Sipho, Tariq, Thomas, Tunde, Yusuf,
  ]
  she: [
    Abena, Aisha, Alice, Amara, Ana, Anika, Astrid, Ayumi, Beatriz, Bronwen, Camila, Carmen, Chiara, Chloe, Daniela, Deepa, Elena, Elif, Emily, Esther, Fatima,
    Freya, Gabriela, Greta, Hana, Helen, Ines, Ingrid, Irina, Isabel, Jasmine, Julia, Kavya, Keiko, Laila, Leilani, Lucia, Maria, Marta, Mei, Miriam, Nadia,
    Naomi, Ngozi, Niamh, Nora, Olga, Priya, Rachel, Rosa, Sakura, Salma, Sarah, Siobhan, Sofia, Tamar, Thandiwe, Valentina, Yasmin, Zainab,
  ]

inflections:  # verb: past participle gerund, where the rules in draw.py go wrong
  bear: bore borne bearing
  beat: beat beaten beating
  become: became become becoming
  begin: began begun beginning
  bend: bent bent bending
  bet: bet bet betting
  bid: bid bid bidding
  bite: bit bitten biting
  bleed: bled bled bleeding
  blow: blew blown blowing
  break: broke broken breaking
  breed: bred bred breeding
  bring: brought brought bringing
  build: built built building
  burst: burst burst bursting
  buy: bought bought buying
  cast: cast cast casting
  catch: caught caught catching
  choose: chose chosen choosing
  come: came come coming
  confer: conferred conferred conferring
  cost: cost cost costing
  cut: cut cut cutting
  debug: debugged debugged debugging
  dig: dug dug digging
  do: did done doing
  draw: drew drawn drawing
  drink: drank drunk drinking
  drive: drove driven driving
  eat: ate eaten eating
  enrol: enrolled enrolled enrolling
  fall: fell fallen falling
  feed: fed fed feeding
  feel: felt felt feeling
  find: found found finding
  fly: flew flown flying
  forget: forgot forgotten forgetting
  forgive: forgave forgiven forgiving
  freeze: froze frozen freezing
  get: got got getting
  give: gave given giving
  go: went gone going
  grind: ground ground grinding
  grow: grew grown growing
  hang: hung hung hanging
  have: had had having
  hear: heard heard hearing
  hide: hid hidden hiding
  hit: hit hit hitting
  hold: held held holding
  hurt: hurt hurt hurting
  incur: incurred incurred incurring
  keep: kept kept keeping
  kneel: knelt knelt kneeling
  know: knew known knowing
  lay: laid laid laying
  lead: led led leading
  leave: left left leaving
  lend: lent lent lending
  let: let let letting
  lie: lay lain lying
  light: lit lit lighting
  lose: lost lost losing
  make: made made making
  meet: met met meeting
  mimic: mimicked mimicked mimicking
  mishear: misheard misheard mishearing
  mislay: mislaid mislaid mislaying
  misread: misread misread misreading
  mow: mowed mown mowing
  outgrow: outgrew outgrown outgrowing
  override: overrode overridden overriding
  overrun: overran overrun overrunning
  oversleep: overslept overslept oversleeping
  overspend: overspent overspent overspending
  overtake: overtook overtaken overtaking
  patrol: patrolled patrolled patrolling
  pay: paid paid paying
  pedal: pedalled pedalled pedalling
  picnic: picnicked picnicked picnicking
  proofread: proofread proofread proofreading
  put: put put putting
  quit: quit quit quitting
  read: read read reading
  redo: redid redone redoing
  refuel: refuelled refuelled refuelling
  regret: regretted regretted regretting
  repay: repaid repaid repaying
  repot: repotted repotted repotting
  resell: resold resold reselling
  reset: reset reset resetting
  rewrite: rewrote rewritten rewriting
  ride: rode ridden riding
  ring: rang rung ringing
  rise: rose risen rising
  run: ran run running
  see: saw seen seeing
  seek: sought sought seeking
  sell: sold sold selling
  send: sent sent sending
  set: set set setting
  sew: sewed sewn sewing
  shake: shook shaken shaking
  shear: sheared shorn shearing
  shed: shed shed shedding
  shoot: shot shot shooting
  shovel: shovelled shovelled shovelling
  show: showed shown showing
  shrink: shrank shrunk shrinking
  shut: shut shut shutting
  signal: signalled signalled signalling
  sing: sang sung singing
  sink: sank sunk sinking
  sit: sat sat sitting
  sleep: slept slept sleeping
  slide: slid slid sliding
  sow: sowed sown sowing
  speak: spoke spoken speaking
  speed: sped sped speeding
  spend: spent spent spending
  spin: spun spun spinning
  spit: spat spat spitting
  split: split split splitting
  spread: spread spread spreading
  stand: stood stood standing
  steal: stole stolen stealing
  stick: stuck stuck sticking
  strike: struck struck striking
  sublet: sublet sublet subletting
  swear: swore sworn swearing
  sweep: swept swept sweeping
  swim: swam swum swimming
  swing: swung swung swinging
  take: took taken taking
  teach: taught taught teaching
  tear: tore torn tearing
  tell: told told telling
  throw: threw thrown throwing
  tie: tied tied tying
  transmit: transmitted transmitted transmitting
  travel: travelled travelled travelling
  tread: trod trodden treading
  undergo: underwent undergone undergoing
  unplug: unplugged unplugged unplugging
  upset: upset upset upsetting
  wake: woke woken waking
  wear: wore worn wearing
  weave: wove woven weaving
  win: won won winning
  wind: wound wound winding
  withdraw: withdrew withdrawn withdrawing
  write: wrote written writing
  bind: bound bound binding
  broadcast: broadcast broadcast broadcasting
