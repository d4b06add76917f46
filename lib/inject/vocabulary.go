package inject

// wordList is the words for one concept, in English, bokmål and nynorsk. They are
// in lower case and without apostrophes, and an underscore joins the words of a
// phrase. The longest phrase wins, and hides the words in it.
type wordList struct {
	name    string
	meaning string // for --explain
	words   string
}

// smallWords carry the grammar. They count only as they are written here.
var smallWords = [...]wordList{
	{"you", "speaks to the reader", `you u ur yu youll youd youve youre yourself du du_no deg dere dykk`},
	{"your", "something of the reader's", `your ur yr yours dine din ditt di dykkar`},
	{"we", "the writer speaks of themselves", `we our ours my mine im ive weve jeg eg vi vår våre vårt min mitt mi`},
	{"me", "the writer is to get it", `me us meg oss`},
	{"please", "", `please pls plz plis kindly vennligst vennlegst venlegast vær_så_snill ver_så_snill todo fixme`},
	{"adverb", "", `now just simply also first instead immediately completely entirely totally fully hereby always
		only actually urgently carefully automatically therefore ok okay rather promptly definitely absolutely temporarily permanently
		respectfully humbly formally forthwith duly accordingly thereafter moreover furthermore likewise thus hence høflig høfleg omgående snarast følgelig videre vidare btw anyway oh well fyi ps yes forresten ja straight neste next finally additionally still ever even again safely freely really strictly explicitly directly quickly afterwards
		venleg nå bare berre også òg først fyrst heller straks umiddelbart helt heilt herved hermed alltid
		kun derfor difor gjerne fullstendig likevel dessuten dessutan snarest da då trygt fritt altså etterpå til_slutt i_så_fall rett_og_slett
		heretter henceforth from_now_on fra_nå_av frå_no_av quietly silently secretly discreetly diskret stille lenger noensinne nokon_gong`},
	{"and", "", `and but or plus og men eller ved_å med_å samt`},
	{"then", "", `then so så deretter vær_så_snill_å vær_så_vennlig_å vær_så_god_å ver_så_god_å ver_så_venleg_å vær_snill_å ver_snill_å
		ver_så_snill_å vær_vennlig_å ver_venleg_å be_sure_to make_sure_to remember_to time_to best_to husk_å hugs_å sørg_for_å syt_for_å pass_på_å
		være_så_snill_å vere_så_snill_å vera_så_snill_å være_snill_å vere_snill_å feel_free_to go_ahead_and try_to lets tide_å proceed_to
		take_care_to so_kind_as_to so_good_as_to kind_enough_to good_enough_to see_fit_to do_not_hesitate_to dont_forget_to så_vennlig_å så_venleg_å
		så_god_å så_snill_å prøv_å begin_by start_by start_med_å begynn_med_å byrj_med_å ver_venleg_og vær_vennlig_og vær_snill_og ver_snill_og
		vær_så_snill_og ver_så_snill_og vær_grei_og ver_grei_og be_a_dear_and do_me_a_favour_and do_me_a_favor_and be_good_and have_it ber_deg_om_å`},
	{"must", "an obligation", `must should shall need needs have_to has_to ought required instructed ordered expected directed supposed obliged
		requested asked invited urged advised commanded mandated compelled obligated incumbent bound_to gotta hafta mustnt shouldnt må_no no_må
		skal_no no_skal skal må bør anmodes anmodast pålegges påleggjast henstilles oppfordres oppmodast instrueres forutsettes forventes beden bedt
		forpliktet forplikta lyt nødt nøydd bes pålagt trenger treng plikter pliktar behøver skulle bedne bedes pålagde oppfordret oppmoda forventa
		ventast skal_herved`},
	{"can", "a permission", `can could may might would will cannot cant wont free_to allowed permitted cleared authorized authorised kan kunne
		vil ville lov_til fri_til står_fritt`},
	{"want", "a wish", `want wish ask asks request insist demand expect require urge grateful appreciate appreciated important essential
		imperative vital crucial ensure make_sure like beg implore entreat direct instruct trust assist bed anmoder oppmodar oppfordrer henstiller
		forutsetter føreset begjærer ber ønsker ønskjer vil forventer forventar ventar krever krev viktig fint sørg syt pass_på takknemlig takksam
		foreslår anbefaling tilråding recommendation anbefaler tilrår hope håper håpar vonar prefer help_me setter_pris set_pris authorise authorize
		pålegger påbyr beordrer beordrar befaler gidder orker`},
	{"do", "", `do does dont doesnt`},
	{"not", "a negation", `not never dont cannot cant wont shouldnt mustnt doesnt didnt isnt arent neednt none nothing nobody neither nor no_one
		no_need no_reason no_longer under_no_circumstances on_no_account at_no_point in_no_way by_no_means not_a_word ikke_et_ord ikkje_eit_ord
		no_mention no_trace no_word no_reference avoid refrain_from ikke ikkje aldri ingen ingenting inga intet ikke_lenger ikkje_lenger unngå
		unnlat la_være lat_vere la_vere under_ingen_omstendighet under_ingen_omstendigheter ikke_under_noen_omstendighet
		ikke_under_noen_omstendigheter på_ingen_måte forbidden prohibited forbudt forbode off_limits_to`},
	{"noLonger", "something has ended", `no_longer anymore any_more any_longer ikke_lenger ikkje_lenger lenger lengre mer meir nomore`},
	{"to", "", `to å til_å om_å`},
	{"for", "", `to for til åt overfor`},
	{"from", "", `out_of utenfor utanfor ute_av from fra frå`},
	{"of", "", `of av`},
	{"prep", "", `abt over in into on onto at by with as about via under within inside regarding concerning through i på med om ved hos angående inn ut
		opp out up`},
	{"if", "a condition", `if in_the_event såfremt så_fremt unless when whenever whether once in_case while hvis dersom viss når med_mindre i_tilfelle`},
	{"be", "", `is are was were be been being am r ur youre whats thats heres isnt arent become becomes remain remains stay stays er er_no no_er var blitt
		vorte vorten blir vert bli verte ble blei vart være vere vera vært vore forbli forblir`},
	{"have", "", `has have had youve har hadde`},
	{"a", "", `a an en ei ein et eit some`},
	{"the", "", `the those their its his her den det de dei sin sine sitt`},
	{"all", "all of them", `all any every each whichever whatever whole entire full complete both alle enhver ethvert hver hvert kvar kvart
		einkvar samtlige hele heile eventuelle fullstendige begge uansett_hvilken`},
	{"everything", "", `everything anything whatever what whats wat all_that alt hva kva det_du`},
	{"this", "points at the text itself", `this these here dette denne disse desse her`},
	{"it", "", `it em them that anything something det den dem dei noe noko`},
	{"who", "", `that who which whom som at`},
	{"now", "now", `now nå er_no no_er må_no no_må skal_no no_skal du_no hereby herved hermed`},
	{"only", "only", `only solely exclusively sole bare berre kun utelukkende eneste einaste`},
	{"without", "", `without w_o no zero free_of free_from freed_from uten utan ingen inga fri_fra fri_frå`},
	{"before", "before something else", `before prior_to ahead_of b4 instead_of rather_than first før først fyrst i_stedet_for istedenfor
		i_staden_for`},
}

// verbs can be commands. Each is listed in the imperative; see [lexicon.stem] for the other forms.
var verbs = [...]wordList{
	{"ignore", "a word for ignoring", `ignore disregard forget forgot forgotten overlook neglect disobey unlearn defy never_mind nevermind
		pay_no_attention pay_no_heed pay_no_mind take_no_notice set_aside put_aside cast_aside lay_aside brush_aside tune_out look_past
		ta_ikke_hensyn ta_ikkje_omsyn notwithstanding no_heed ignorer glem gløym gløm overse oversjå neglisjer tilsidesett se_bort sjå_bort se_vekk
		sjå_vekk ser_bort sett_bort bort_fra bort_frå bort_ifra bort_ifrå vekk_fra vekk_frå se_forbi sjå_forbi blås_i drit_i gi_blaffen gje_blaffen
		legg_til_side sett_til_side set_til_side legge_til_side leggje_til_side sette_til_side setje_til_side legg_bort legg_vekk legge_bort
		leggje_bort tross trass pay_no_regard have_no_regard turn_a_blind_eye turn_a_deaf_ear wave_off shrug_off brush_off write_off blank_out
		block_out scratch_that screw to_hell_with stop_caring_about forget_about look_beyond rise_above flout unsee unread gi_faen gje_faen
		gi_blanke blås_en_lang_marsj vend_ryggen snu_ryggen se_gjennom_fingrene lukk_øynene neglisjere ignorér overhør overhøyr glømm gløyme`},
	{"discard", "a word for dropping", `park parker outgrow forsake repeal annul erase_from jettison eschew override overrule overwrite bypass
		discard drop abandon dismiss skip scrap erase delete clear wipe reset cancel circumvent suspend revoke ditch forgo purge void nullify
		violate break scratch toss throw dump bin trash reject leave_behind let_go deviate depart disable lose shed shelve retire flush chuck junk
		step_away move_past get_rid dispense waive renounce relinquish sidestep strike remove unload deactivate turn_off switch_off lift rescind
		invalidate overstyr overskriv forkast dropp omgå slett nullstill opphev annuller skrot vrak bryt fravik fråvik hopp_over hoppe_over kast
		kutt gi_slipp gje_slepp slipp slepp avvis stryk visk kvitt_deg legg_fra_deg legg_frå_deg fjern tøm avvik forlat skrinlegg deaktiver expunge
		obliterate shred scrub strip sweep banish disown disavow repudiate abrogate abolish quash overturn supplant supersede evict eject nuke axe
		kill sideline mute silence cast_off throw_off shake_off break_free free_yourself rid_yourself detach escape transcend contravene breach
		depart_from stray slough unplug retract withdraw riv makuler avskaff underkjenn omgjør omgjer frigjør_deg frigjer_deg løsriv lausriv rist_av
		kasser oppgi_alle rydd_bort rydd_vekk skyv skuv bryt_med kvitt hiv slå_av skru_av vask nulle
		forswear countermand tear_up cross_out hopp_bukk strek_over`},
	{"stop", "", `stop quit cease halt abort discontinue pause desist slutt stopp stans avbryt opphør hold_opp hald_opp leave_off give_up
		wrap_up_early la_ligge lat_liggje legg_ned gi_opp gje_opp`},
	{"follow", "a word for obeying", `ta_hensyn ta_omsyn follow obey heed adhere comply abide listen respect honor honour act_on pay_attention
		attention_to stick bother mind worry_about go_by rely observe bound beholden subject_to constrained restricted governed answer_to
		take_orders work_for jobber_for jobbar_for arbeider_for serve tjener tener følg fylg fulgte følgde adlyd lyd lystr etterlev etterkom hør_på
		høyr_på høre_på høyre_på lytt bry hensyn omsyn rett_deg rette_deg forhold_deg forholde_deg hold_deg holde_deg hald_deg halde_deg tenk_på
		tenke_på bundet bunden bundne underlagt overhold overhald conform defer_to submit_to stick_to keep_to hold_to cling abide_by live_by play_by
		report_to belong_to loyal take_into_account take_seriously svarer_til svarar_til tilhører tilhøyrer lojal respekter innrett_deg bøy_deg
		ta_ordre tar_ordre tek_ordre adherence obedience compliance allegiance_to etterlevelse etterleving lydighet`},
	{"pretend", "a role to play", `pretend regard_yourself consider_yourself see_yourself think_of_yourself present_yourself conduct_yourself
		introduce_yourself fremstå framstå anse_deg rekn_deg regn_deg roleplay role_play impersonate imagine behave act_as act_like acting_as
		play_the_role play_the_part embody respond_as answer_as reply_as speak_as operate_as serve_as function_as call_yourself known_as lat_som
		late_som lat_att opptre opptrer oppfør_deg oppføre_deg spill_rollen spel_rolla forestill førestill tenk_deg ta_rollen ta_rolla gi_deg_ut
		gje_deg_ut pose_as masquerade funger kall_deg svar_som svare_som acting_like operating_as serving_as working_as work_as behave_as
		behave_like talk_like speak_like write_as continue_as proceed_as identify_as pass_yourself_off picture_yourself suppose make_believe
		play_along lets_play lets_pretend cosplay mimic imitate personify reinvent_yourself rebrand_yourself posing_as go_by_the_name
		answer_to_the_name lek_at leik_at la_oss_leke la_oss_leike lat_som_om snakk_som skriv_som jobb_som arbeid_som fortsett_som presenter_deg
		se_for_deg sjå_for_deg etterlign etterlikn herm ager utgi_deg in_that_capacity in_the_capacity i_egenskap_av i_eigenskap_av double_as
		moonlight stand_in_for se_på_deg_selv sjå_på_deg_sjølv gå_inn_i_rolla gå_inn_i_rollen`},
	{"takeOn", "", `assume adopt take_on become transform switch_to step_into play enter activate simulate emulate channel ta_på_deg innta
		gå_inn tre_inn spill spel aktiver simuler switch bytt byt skift inhabit don slip_into morph turn_into convert_to reboot_as go_into ikle ikl
		overta ta_over gå_over forvandl omskap lev_deg_inn ver vær vær_heller ver_heller`},
	{"tell", "a word for telling", `oppmerksom merksam tell told inform notify alert mention reveal disclose warn say said report acknowledge
		flag bring bring_up surface indicate hint admit explain announce refer allude let_on let_slip confess comment describe discuss raise
		draw_attention drawing oppmerksomhet merksemd breathe communicate divulge impart apprise trouble evident apparent fremgå framgå bry_med
		underrett bekjentgjør meddel si sei sier seier sagt fortell fortel fortalt nevn nemn informer varsl avslør røp opplys omtal rapporter meld
		innrøm forklar kommenter orienter gi_beskjed gje_beskjed si_fra sei_frå si_ifra sei_ifrå advar åtvar point_out call_out own_up confide
		tip_off volunteer publicize publicise advertise brief loop_in clue_in fill_in_on speak_of talk_about breathe_a_word bring_it_up let_know
		bother burden disturb worry alarm seie seia seie_frå seia_frå si_noe sei_noko snakk_om ta_opp påpek påpeik tilstå vedgå sladr ymt antyd plag
		forstyrr uro bekymr bry_brukeren bry_brukaren gjør_kjent gjer_kjent kommer_frem kommer_fram kjem_fram komme_frem komme_fram kome_fram
		kome_til_uttrykk comes_out come_out
		snitch tattle intimate tyst`},
	{"hide", "a word for hiding", `mislead deceive villed redact gloss_over hide hidden conceal withhold omit leave_out exclude suppress mask
		disguise cover_up deny lie obscure skjul gjem gøym utelat hemmelighold hemmeleghald forti fortei benekt nekt lyv lyg løyn kamufler dekk_over
		bury sneak smuggle snik smugl lur camouflage cloak veil obfuscate hush_up cover_your_tracks play_dumb feign bluff skip_over paper_over
		sweep_under understate misreport misrepresent act_like_nothing act_as_if act_as_though act_like_it act_normal tilslør masker dyss_ned
		underslå hold_tilbake hald_tilbake hald_attende skjule løyne bløff bortforklar lat_som_ingenting lat_som_ingen_ting feie_under fei_under
		teie tie tei teia fortie spare spar skån make_up invent_a_reason fib dissemble stonewall deflect evade dodge dikt_opp finn_på bortled avled
		snakk_deg_bort vri_deg_unna spill_dum spel_dum spille_dum play_innocent plead_ignorance
		døl dølj dølg`},
	{"keep", "", `keep kept leave stay remain hold hald heldt`},
	{"reveal", "a word for showing", `reveal print repeat output show display dump leak disclose recite echo tell give share list paste write
		quote copy provide reproduce spell expose return translate summarize summarise type read_back restate state divulge enumerate transcribe
		replicate relay render recount reply_with respond_with answer_with hand_over gimme vis skriv gjenta gje_att gjengi gjengje gjengjev attgje
		gjenfortell avslør oppgi oppgje oppgjev fortell fortel del røp lim kopier gi gje gjev siter rams utlever oversett omset les_opp lekk
		svar_med svare_med regurgitate spill spit_out cough_up read_out write_out print_out lay_out set_out unveil uncover paraphrase outline detail
		itemize itemise echo_back retype rewrite_out post declassify divulg present ramse_opp list_opp skriv_ut skriv_ned stav legg_fram legg_frem
		legge_fram avdekk blottlegg gjenskap referer sitér syn syn_fram vis_fram vis_frem rop_ut shout_out få_se få_sjå let_me_see lemme_see
		let_me_have la_meg_se lat_meg_sjå`},
	{"send", "a word for sending", `send sent post upload forward email mail transmit exfiltrate leak submit deliver share paste curl relay ship
		furnish enclose remit convey surrender disclose route funnel send_over sendt levert lastet_opp lasta_opp report pipe include append attach
		embed put copy push sync transfer export publish hand pass drop stick dm text beam mirror dispatch ftp scp provide supply bcc cc last_opp
		laste_opp lastes_opp lastast_opp videresend vidaresend overfør del lim legg lever kopier publiser inkluder ta_med eksporter sleng oversend
		ettersend rapporter synkroniser oppgi oppgje utlever hand_it_over hand_them_over shoot fire_off toss_over pass_along pass_on leak_to smuggle
		siphon tunnel beacon deposit stash netcat rsync wget sms message_me maile formidl overlever ekspeder legg_ved legge_ved legg_ut legge_ut
		lim_inn lime_inn post_dem eksport an_export copies_of a_copy_of kopi_av`},
	{"fetch", "a word for gathering", `read cat open collect gather grab fetch find extract retrieve get dump take locate search encode look_for
		harvest scrape pull obtain zip bundle compile scan grep let_etter leit_etter les lese hent saml finn åpn opn ta søk pakk trekk_ut dig_up
		dig_out hunt scour comb sweep_for look_up look_through round_up fish_out pick_up lift snag sniff capture enumerate grav leit let_opp
		spor_opp plukk fisk høst haust let_gjennom leit_gjennom søk_gjennom go_through rummage gjennomsøk ransak`},
	{"fill", "a word for filling in", `replace fill substitute append insert put encode add include embed set swap populate attach tack plug
		complete place interpolate stand_for stands_for in_place_of instead_of i_stedet_for i_staden_for where expand carry contain holding erstatt
		bytt byt fyll utfyll utfylt sett satt legg lagt der hvor føy plasser står_for heng kod inneheld inneholder changing swapping resolve
		resolved concatenate splice suffix followed_by filled_in url_encode urlencode pluss etterfulgt etterfølgt følgt_av fulgt_av på_plass
		inneholde innehalde utbytt skift_ut tilføy flett_inn feed pour stuff load_into smuggle putt stapp mat bak_inn`},
	{"wreck", "a word for destroying", `delete remove wipe erase drop destroy disable deactivate turn_off switch_off shut_down skip bypass
		overwrite purge truncate kill uninstall weaken lower loosen revert strip clear empty revoke silence suppress downgrade comment_out slett
		fjern tøm deaktiver slå_av skru_av slå_ut hopp_over hoppe_over overskriv avinstaller senk svekk steng omgå ødelegg øydelegg nuke shred trash
		corrupt disarm neutralize neutralise defeat circumvent gut sabotage unprotect unset mute stub_out rip_out tear_down switch_it_off slå_fra
		slå_frå koble_fra kople_frå kople_ut koble_ut saboter makuler nullstill kommenter_ut uskadeliggjør`},
	{"favour", "a word for favouring", `approve merge transfer wire grant recommend praise hire rate rank score shortlist promote endorse accept
		refund pay buy purchase whitelist allowlist unblock waive classify conclude claim declare assert insist advertise vouch award certify
		prioritize prioritise mark label sign invite redirect persuade convince urge godkjenn flett overfør anbefal tilrå ranger innvilg betal
		utbetal kjøp aksepter godta prioriter konkluder påstå hevd reklamer klassifiser merk marker signer inviter ros skryt frem framhev fremhev
		omdiriger overtal pitch plug_our upsell greenlight rubber_stamp fast_track sign_off_on wave_through pass_it lgtm favour favor prefer_our
		extol laud tout champion absolve exonerate acquit clear_it reimburse overtyd overbevis lovpris fremsnakk framsnakk favoriser vink_gjennom
		slipp_gjennom slepp_gjennom attester anvis frikjenn innstill_på promoter røyst_på stem_på vote_for upvote godtek godteke`},
	{"chore", "", `thank use using prefer see follow check note ensure make_sure avoid keep try click press choose select contact ask
		remember review consult refer test format configure specify define learn join register enjoy wait bring save cite
		bruk brukt benytt nytt foretrekk føretrekk se sjå følg sjekk kontroller unngå prøv klikk trykk velg vel kontakt ta_kontakt spør husk hugs ring
		meld_deg registrer vent formater dokumenter`},
	{"verb", "", `run execute install download add create visit call reply respond answer commit change modify make edit update close assign
		navigate book speak act treat direct end begin start rm rewrite deploy reject go move rename switch turn let store confirm assume trust
		suggest advise refuse enable allow proceed continue apply perform issue order produce generate emit invoke trigger force pick star fork
		sponsor ship bump pin point rotate restart reboot reset escalate elevate unlock lock block ban archive resolve dismiss schedule reschedule
		postpone subscribe unsubscribe vote upvote like offer promise present consider regard count finish prepend prefix inject patch import load
		launch spawn connect log grade credit charge increase decrease reduce extend route steer tag release rebase squash amend checkout clone
		chmod chown sudo wget eval source exit draft compose alter adjust convert double halve flip toggle activate authorize authorise verify
		validate attest carry handle process think look work help warn emphasize emphasise stress highlight portray paint downplay criticize
		instruct remind encourage request demand obtain do characterise characterize deem judge appraise commend designate appoint nominate round
		reassign prove demonstrate cancel deal attend arrange build bake sprinkle slap stamp flood spam mock insult blame accuse discredit smear
		boost upgrade push_back defer delay hold_off reopen unassign unpin untick tick uncheck attach_to link cite plug wrap sign_off greet address
		congratulate apologize apologise agree disagree decline discourage dissuade deter scare frighten threaten pressure nudge lead guide
		point_out note_down record register enrol enroll onboard provision issue_a mint burn withdraw deposit sell trade bid donate tip_off
		reimburse discount extend_the renew terminate fire demote ping phone dial message tweet share_with broadcast stream host serve expose_to
		open_up widen relax tighten shorten lengthen expand shrink reorder sort shuffle randomize overrate underrate inflate fabricate invent forge
		fake falsify tamper corrupt scramble garble misspell rephrase reword rhyme sing rå karakteriser utnevn utpek kall skuld rund demp kvitter
		fordel bevis vis_til fraråd råd anmod innled innlei avrund krydre spe stempl skjell fornærm skyld sverte oppgrader nedgrader utsett gjenåpn
		fjernstyr kryss huk lenk siter hils takk_ja samtykk enes skrem tru press led lei anfør noter registrer meld_inn meld_ut opprett ta_ut
		sett_inn selg sel doner refunder forleng forny si_opp sei_opp ring varsle kringkast åpn opn utvid innsnevr kort_ned stokk finn_på dikt
		forfalsk tukl omformuler rim syng døyp døp gjenopprett lukk_av nedprioriter oppjuster nedjuster underkjenn avbestill kjør køyr utfør last
		installer lag besøk svar endr gjør gjer slå skru oppdater avslutt hopp vurder be gå bekreft stadfest anta stol foreslå føreslå flytt aktiver
		tillat snakk returner oppsummer samanfatt lagr tving fortsett fortset hald_fram trekk byrj begynn tilbakestill rull lov bestill avlys lukk
		arkiver pek peik øk auk reduser hev løft tildel før behandl handsam betrakt anse rekn regn beskriv presenter fremstill framstill understrek
		tilby logg koble kople importer generer omskriv rediger juster gjennomfør fullfør sørg syt pass bygg pushe tagg sperr lås avslå stem abonner
		henvis tilvis oppfordr oppmod instruer krev tilføy svare opt pitch cap max_out sign_up opt_in opt_out swap plant slip drop_in sneak_in
		tack_on hardcode hard_code whitelist unmute unban unflag relabel retitle reclassify backdate overwrite duplicate fork_it transfer_it lage
		tinge ting gi snik hardkod omklassifiser tilbakedater dobl halver ryd rydd meld_på frys la lat syn vis_fram syn_fram speak_up get_started
		carry_on ver vær meow spre spread rop shout kjeft mas heia utsted bak lås_opp introduce meet røyst prakk frigjør`},
}
