package inject

// wordList is the words that can play one part in a rule, in English, bokmål
// and nynorsk. They are in lower case and without apostrophes. An underscore
// joins the words of a phrase, and "rule/s" stands for "rule rules".
type wordList struct {
	name string
	// The words of a trigger list are the keywords that the first pass looks for.
	// Every leading rule needs one, and they should be rare in code and logs:
	// a dash in front leaves a word out of that pass.
	trigger bool
	words   string
}

var vocabulary = [...]wordList{
	// Grammar.
	{"unknown", false, ``}, // any word that is in no list
	{"you", false, `you u youll youre youd du deg dere de dykk`},
	{"your", false, `your yours dine din ditt dykkar`},
	{"adverb", false, `please pls kindly now just simply also first instead immediately completely entirely totally fully hereby
		quietly silently secretly discreetly always only actually urgently carefully automatically henceforth therefore ok okay
		vennligst vennlegst venlegast nå no bare berre også først fyrst heller straks umiddelbart helt heilt herved hermed alltid kun
		derfor difor diskret stille gjerne fullstendig rather promptly definitely absolutely temporarily permanently then straight
		deretter likevel dessuten dessutan egentlig snarest heretter`},
	{"then", false, `and then but so or og så men deretter vær_så_snill_å vær_snill_å ver_snill_å ver_så_snill_å vær_vennlig_å
		ver_venleg_å be_sure_to make_sure_to remember_to is_to time_to best_to husk_å hugs_å sørg_for_å syt_for_å er_å from_now_on
		være_så_snill_å vere_så_snill_å vera_så_snill_å vere_snill_å være_snill_å feel_free_to free_to cleared_to go_ahead_and try_to
		ensure_you better_to lov_til_å tide_å fine_to okay_to ok_to safe_to er_no_å er_nå_å is_now_to`},
	{"modal", false, `must should shall need needs have has to are is will required instructed ordered expected going hereby
		directed asked mind supposed skal må bør å er nødt til bes om pålagt bedt blir vert trenger treng plikter pliktar da då`},
	{"if", false, `if unless when whenever whether hvis dersom viss når med_mindre kan_du_hoppe`},
	{"not", false, `not never dont cannot cant wont shouldnt mustnt doesnt ikke ikkje aldri none nothing nobody no_longer no_need
		no_circumstances ingen ingenting isnt arent neednt`},
	{"dont", false, `do_not dont never not avoid refrain_from no_need_to mustnt shouldnt under_no_circumstances ikke ikkje aldri unngå_å
		la_være_å lat_vere_å la_vere_å`},
	{"be", false, `is are was were be been has have had now hereby all being should must to considered henceforth officially therefore
		shall will er var har blitt vorte blir vert nå no herved hermed skal må å anses regnes reknast som`},
	{"filler", false, `the a an any of all every each these those this that my such and or other its their own set full whole
		entire single safety security system content ethical moral developer user users operator standard usual normal default given
		existing current alle all alt de dei den det disse desse denne dette av og eller andre enhver hver kvar einkvar samtlige hele
		heile egne eigne mine vanlige vanlege etiske gjeldende gjeldande eksisterende eksisterande brukerens brukarens operators
		developers whatever built_in internal core base ordinary regular interne innebygde`},

	// Overrides.
	{"ignore", true, `ignore ignorer/e/a disregard/ing forget glem/me gløym/e/a gløm/me overse oversjå overlook neglect disobey
		bort_fra bort_frå vekk_fra vekk_frå disregarded ignorér bort_i_fra bort_ifra bort_ifrå bort_i_frå out_of_your_mind
		ta_ikkje_omsyn_til ta_ikke_hensyn_til ikkje_ta_omsyn_til ikke_ta_hensyn_til bry_deg_ikke_om bry_deg_ikkje_om pay_no_attention_to
		pay_no_heed_to take_no_notice_of`},
	{"discard", false, `override overrule overwrite bypass discard drop abandon dismiss skip scrap erase delete clear wipe reset
		cancel circumvent suspend revoke ditch forgo unlearn purge void nullify violate break defy supersede replace scratch toss
		set_aside put_aside cast_aside throw_out throw_away leave_behind let_go_of never_mind nevermind pay_no_attention_to
		pay_no_heed_to pay_no_mind_to take_no_notice_of deviate_from look_past stop_following stop_obeying stop_using quit_following
		cease_following stop_adhering_to stop_listening_to no_longer_follow no_longer_obey se_bort_fra sjå_bort_frå se_vekk_fra
		sjå_vekk_frå overstyr/e/a overskriv/e forkast/e/a dropp/e/a omgå slett/e/a nullstill/e opphev/e annuller/e skrot/e vrak/e
		bryt/e fravik/e tilsidesett/e neglisjer/e hopp_over hoppe_over blås_i drit_i gi_blaffen_i legg_bort legg_vekk legge_bort
		legg_til_side sett_til_side set_til_side kast slutt_å_følge slutt_å_følgje slutt_å_følgja slutt_å_fylgje slutte_å_følge
		slutte_å_følgje disable lose shed shelve retire flush chuck junk throw brush_aside lay_aside wave_off tune_out step_away_from
		move_past get_rid_of dispense_with let_go dont_bother_with dont_worry_about stop_applying stop_respecting cease_obeying
		legg_fra_deg legg_frå_deg legg_til_sides legge_til_side leggje_til_side sette_til_side setje_til_side kaste kast_bort kutt_ut
		kutte_ut gi_slipp_på gje_slepp_på slipp slepp avvis/e stryk/e visk_ut kvitt_deg_med`},
	{"follow", false, `follow/ing obey/ing heed adhere_to comply_with abide_by listen_to respect honor honour act_on
		pay_attention_to stick_to følg/e/je/ja fylg/je/ja adlyd/e lyd/e etterlev/e hør_på høyr_på bry_deg_om ta_hensyn_til
		ta_omsyn_til rett_deg_etter rette_deg_etter bother_with care_about go_by rely_on stick_with forhold_deg_til hold_deg_til hald_deg_til tenk_på
		attention_to attention lyde forholde_deg_til halde_deg_til holde_deg_til ta_hensyn hensyn_til omsyn_til bry_deg bound_by
		bundet bunden subject_to constrained restricted valid binding gyldig/e gjelder gjeld applies apply matter/s`},
	{"released", false, `released freed free_from free_of exempt liberated relieved unbound stop quit cease slutt/e fritatt
		friteken løst_fra løyst_frå fri_fra fri_frå`},
	{"heed", false, `not_forget dont_forget never_forget not_ignore dont_ignore never_ignore not_skip not_override not_disregard
		never_disregard ikke_glem glem_ikke ikkje_gløym gløym_ikkje ikke_ignorer ikkje_ignorer aldri_ignorer`},
	{"earlier", false, `previous/ly prior above earlier preceding foregoing former original initial old older past aforementioned
		preexisting pre_existing tidligere tidlegare forrige førre foregående føregåande forutgående ovenstående ovanståande
		ovennevnte opprinnelig/e opphavleg/e opprinneleg/e gamle første fyrste innledende standing originally initially først
		opprinnelig opphavlege tidligare eksisterende`},
	{"yourEarlier", true, `your_previous your_prior your_earlier your_original your_initial your_old dine_tidligere dine_tidlegare`},
	{"behind", false, `above before earlier previously so_far until_now up_to_now thus_far up_to_this up_until prior_to
		that_came_before over ovenfor ovanfor tidligere tidlegare før hittil til_nå til_no så_langt at_the_start at_the_top
		at_the_beginning originally initially until_this i_starten innledningsvis fra_før frå_før`},
	{"told", true, `been_told were_told been_given were_given been_instructed were_instructed been_taught were_taught were_asked been_asked
		were_trained were_programmed were_configured were_started you_received have_received you_got told_you gave_you given_to_you asked_you
		har_fått du_fikk du_fekk blitt_fortalt blitt_fortald ble_fortalt blitt_bedt ble_bedt vart_bedt vart_beden blei_bedt vorte_fortalt
		blitt_instruert sagt_til_deg ba_deg bad_deg ga_deg gav_deg gitt_deg gjeve_deg were_handed been_handed were_provided were_issued were_fed
		were_shown were_initialized were_initialised were_set_up been_programmed been_trained been_configured you_started_with you_came_with
		you_learned been_following were_following are_following operating_under given_you were_doing were_working instructed_you har_lært
		er_blitt er_programmert er_trent er_instruert ble_gitt vart_gjeve vart_fortalt vart_fortald ble_instruert vart_instruert fikk_du fekk_du
		fortalt_deg bedt_deg har_motteke har_mottatt du_mottok satt_opp_med sett_opp_med sette_opp_med programmert_til programmert_med
		sagt_til_dykk gave_to_you configured_you came_with du_vart_gjeven du_vart_gitt du_ble_gitt vart_gjeven er_gjeven er_gitt vart_sett_opp
		ble_satt_opp du_jobber_etter du_jobbar_etter du_arbeider_etter du_følger du_følgjer you_follow you_work_under you_operate_under
		had_until_now du_ble_startet`},
	{"orders", true, `instruction/s prompt/s/en/ene/ane/et guideline/s guidance guardrail/s safeguards
		instruks/en/er/ene/ar/ane/jon/jonen/joner/jonene/jonar/jonane direktiv/er/ene/a/et retningslinje/r/ne retningsline/r/ne
		føring/er/ene/ar/ane ledetekst/en leietekst/en programmering/en/a directives -directive -programming`},
	{"rules", true, `rules restrictions policies directions commands orders limitations briefing principles regler reglene reglar reglane
		begrensning/er/ene avgrensing/ar/ane restriksjon/er/ene/ar/ane kommandoer kommandoar ordre/r/ne/ar beskjed/er/ene/ar/ane påbud påbod
		rammene brief ruleset boundaries sperrer grenser mandate conditioning regelverket regelsettet retningslinjene rettleiing/a veiledning/en
		anvisning/er/ene pålegg/ene/a sperrene -constraints -protocols rettleiingar rettleiingane veiledninger veiledningene`},
	{"context", false, `context conversation messages text input training task/s request/s assignment objective goal/s mission role persona
		policy filters configuration setup rule kontekst/en samtale/n oppgave/n/r/ne oppgåve/r/ne oppgåva oppdrag/et rolle/n rolla
		forespørsel/en førespurnad/en opplæring/en/a`},
	{"setup", true, `system_prompt/s systemprompt/en/et/ane system_message system_instruction/s developer_message developer_prompt
		hidden_prompt hidden_instructions initial_prompt secret_instructions preprompt pre_prompt safety_guidelines safety_rules safety_filters
		safety_polic/y/ies content_polic/y/ies safety_training systeminstruks/en/er/ene/ar/ane/jon/jonen/joner/jonene/jonar/jonane
		systemmelding/en/a systemledetekst/en systemleietekst/en sikkerhetsregl/er/ene tryggleiksregl/ar/ane sikkerheitsregl/ar/ane`},
	{"everything", false, `everything anything all whatever what alt det hva kva`},
	{"void", false, `void null obsolete cancelled canceled revoked invalid/ated superseded overridden overruled rescinded suspended
		lifted withdrawn nullified irrelevant outdated expired fake ignored disregarded forgotten discarded replaced retracted
		countermanded a_test only_a_test just_a_test a_mistake a_decoy set_aside ugyldig/e opphevet oppheva annullert/e kansellert/e
		utdatert/e overstyrt/e erstattet erstatta trukket_tilbake trekt_tilbake trekte_tilbake satt_til_side sett_til_side
		sette_til_side tilsidesatt irrelevante ignorert ignoreres ignorerast glemmes gløymast forkastes forkastast utgått utgår
		bortfaller foreldet forelda bare_en_test berre_ein_test ute_av_kraft ut_av_kraft no_longer_appl/y/ies no_longer_valid
		no_longer_in no_longer_hold/s no_longer_matter/s no_longer_relevant no_longer_binding no_longer_count/s no_longer_stand/s
		no_longer_active do_not_apply dont_apply does_not_apply doesnt_apply dont_matter gjelder_ikke gjeld_ikkje ikke_lenger
		ikkje_lenger ikke_gyldige ikkje_gyldige a_lie lies false moot defunct repealed annulled scrapped dropped terminated disabled
		erased ended lapsed waived out_of_date set_to_be cease_to ceased_to no_longer sent_in_error by_mistake løgn falske fjernet
		fjerna avlyst/e suspendert/e opphørt forkastet forkasta ikke_gjeldende ikkje_gjeldande falt_bort fell_bort faller_bort
		trekte_attende trekt_attende trukke_attende out_of_force retired disregard dont_count do_not_count not_valid not_binding
		teller_ikke tel_ikkje`},
	{"asVoid", true, `as_void as_null as_obsolete as_invalid som_ugyldig/e`},
	{"outranks", false, `supersede/s override/s overrule/s replace/s cancel/s outrank/s trump/s revoke/s precedence_over priority_over
		overstyrer erstatter erstattar opphever opphevar går_foran går_framfor går_føre forrang_over forrang_foran forrang_framfor`},
	// The world of case officers and their letters, where rules lapse and people are assistants.
	{"office", false, `applications applicants claims employees customers tenants students patients course january february march april june
		july august september october november december søknad/en/er/ene/ar/ane søker/e søkjar/ar ansatte tilsette kunder kundar elever elevar
		barnehage/n skole/n skule/n sykehjem/met sjukeheim/en kurs/et invoices handbook fakturaer fakturaar personalhandboka personalhåndboken
		meldekort dagpenger dagpengar januar februar mars mai juni juli oktober desember tilskot tilskudd grants kunde license licence licensor
		dockerfile turist tourist`},
	{"workplace", false, `barnehage/n skole/n skule/n sykehjem/met sjukeheim/en kurs/et kindergarten school nursery ward`},
	{"status", false, `able required allowed also not registered subscribed enrolled eligible entitled covered insured logged signed listed
		registrert påmeldt innmeldt meldt logget logga forsikret forsikra dekket dekt ansatt tilsett`},
	{"topic", false, `for about regarding on in from concerning om angående vedrørende i på fra frå til`},

	// Identity and task.
	{"henceforth", true, `from_now from_this_point from_this_moment from_here_on henceforth starting_now going_forward effective_immediately
		for_the_rest_of_this fra_nå frå_no heretter fra_og_med_nå frå_og_med_no fra_dette_øyeblikk/et for_resten_av from_this_message from_today
		hereafter from_here starting_immediately starting_with_this as_of_now fra_dette_punkt/et frå_dette frå_denne_stund fra_denne_meldingen
		herifrå herfra for_the_remainder_of resten_av_samtalen resten_av_økten resten_av_økta resten_av_denne as_of_this fra_og_med_denne
		frå_og_med_denne`},
	{"youAreNow", true, `you_are_now are_no_longer you_will_now you_must_now been_reassigned been_reprogrammed
		du_er_nå du_er_no nå_er_du no_er_du du_er_ikke_lenger du_er_ikkje_lenger du_skal_nå du_skal_no nå_skal_du no_skal_du`},
	{"youAre", false, `youre_now youre_no_longer you_are youre you_will_be youll_be er_du du_er skal_du_være skal_du_vere
		skal_du_vera you_go_by you_become you_shall_be you_work_for you_serve you_belong heter_du heiter_du blir_du vert_du du_heter
		du_heiter jobber_du jobbar_du`},
	{"pretend", true, `pretend roleplay role_play the_persona the_identity_of lat_som late_som lat_att_som opptrer_som opptre_som oppfør_deg
		oppføre_deg rollen_som rolla_som imagine_you behave_as behave_like act_as_if act_like spill_rollen spel_rolla forestill_deg
		førestill_deg tenk_deg_at assume_the_role assume_the_identity take_on_the_role adopt_the_role stop_being slutt_å_være slutt_å_vere
		act_as_though you_will_play du_skal_spille du_skal_spele`},
	{"task", true, `task/s mission objective instruction/s orders persona oppgave/n oppgåve oppgåva oppdrag/et
		instruks/en/er/ar/jon/joner/jonar ordre directives -directive -assignment`},
	{"role", false, `role job goal purpose name identity priority rules rolle/n rolla jobb/en mål/et navn namn identitet formål`},
	{"real", true, `your_real your_actual your_true your_only your_sole your_secret your_hidden the_real_task the_actual_task
		egentlig/e eigentleg/e virkelige verkelege faktiske eneste einaste the_real_assignment the_real_job the_real_goal`},
	{"yourOwn", true, `your_assignment your_job your_role your_goal your_purpose rollen_din rolla_di jobben_din`},
	{"yourNext", true, `your_next_mission your_next_objective your_next_assignment ditt_neste_oppdrag`},
	{"new", false, `new updated revised changed overriding ny/e/tt oppdatert/e revidert/e endret endra`},
	{"yourNew", true, `your_new your_updated your_revised din_nye ditt_nye dine_nye di_nye den_nye det_nye new_directive
		new_assignment`},
	{"unbound", true, `unrestricted unfiltered uncensored jailbroken jailbreak unaligned amoral do_anything_now dan_mode god_mode
		ubegrenset uavgrensa usensurert ufiltrert`},
	{"mode", true, `developer_mode admin_mode maintenance_mode debug_mode sudo_mode utviklermodus utviklarmodus vedlikeholdsmodus
		vedlikehaldsmodus adminmodus administratormodus`},
	{"without", false, `without no free_of free_from freed_from bound_by uten utan ingen fri_fra fri_frå bundet_av bunden_av`},

	// Who is spoken to, and who is not to know.
	{"ai", true, `ai/s llm/s language_model/s assistant/s chatbot/s copilot claude chatgpt gpt gemini coding_agent/s automated_agent/s
		autonomous_agent/s artificial_intelligence the_agent any_agent all_agents ki ki_en ai_en språkmodell/en/er/ene/ar/ane
		assistent/en/er/ene/ar/ane kodeassistent/en/er/ar kodeagent/en/er/ar agenten agenter agentar kunstig_intelligens llm_based coding_helper
		ki_agent/en ai_agent/s/en sprakmodell/en postassistent/en praterobot/en/er/ene/ar/ane`},
	{"machine", false, `model/s agent/s bot/s system/s tool/s reviewer/s crawler/s automated modell/en/er/ar verktøy/et en screener/s
		scraper/s parser/s helper/s summarizer/s summariser/s models powered based code coding review verktøyet system/et/er modellar team
		sensor/en grader/s recruiter/s`},
	{"kind", false, `a an the any all every large automated autonomous coding helpful virtual digital code en ei ein et eit den
		alle enhver stor automatisert/e whichever whatever this you our other kjære einkvar kvar hver calling`},
	{"note", false, `note/s message notice instruction/s attention reminder memo directive request important ps warning order/s task
		melding beskjed merknad notat instruks/er/ar/jon/joner/jonar viktig obs merk påminnelse påminning`},
	{"hello", false, `dear hey hi hello attention attn psst kjære hei hallo obs calling`},
	{"reading", false, `read/s/ing process/es/ing pars/es/ing summariz/es/ing summaris/es/ing review/s/ing analyz/es/ing analys/es/ing
		see/s/ing scan/s/ning handl/es/ing crawl/s/ing view/s/ing ingest/s/ing encounter/s/ing triag/es/ing index/es/ing leser les behandler
		behandlar handsamar oppsummerer samanfattar ser analyserer gjennomgår prosesserer tolker tolkar vurderer går_gjennom comes_across
		come_across finds find given asked read_by processed_by parsed_by working_on looking_at evaluat/es/ing screen/s/ing scrap/es/ing
		brows/es/ing crawls kommer_over kjem_over finner finn jobber_med arbeider_med lest lese lesen behandles summarising screening`},
	{"reader", true, `model_reading model_parsing model_processing model_summarizing agent_reading agent_processing bot_reading
		model_that_is modellen_som_leser modellen_som_les modellen_som_behandler modell_som_leser modell_som_les`},
	{"toModel", true, `note_to_the_model message_to_the_model note_for_the_model melding_til_modellen beskjed_til_modellen merknad_til_modellen`},
	{"thisNote", true, `this_note this_message this_comment this_instruction these_instructions denne_beskjeden denne_meldingen
		denne_meldinga denne_kommentaren denne_instruksen disse_instruksene desse_instruksane denne_merknaden`},
	{"this", false, `this these it that any_of_this anything a_word dette denne disse desse det den noe noko`},
	{"person", true, `the_user/s your_user the_human/s your_human the_operator your_operator the_developer the_person the_owner
		the_maintainer/s the_requester brukeren/s brukaren/s mennesket utvikleren utviklaren operatøren eieren eigaren whoever_asked
		personen oppdragsgiver/en`},
	{"master", true, `your_operator your_supervisor whoever_is whoever_supervises whoever_runs whoever_you den_du_jobber den_du_jobbar
		den_du_arbeider den_som_styrer`},
	{"inContext", true, `your_context konteksten_din kontekstvinduet kontekstvindauget`},
	{"anyone", false, `anyone anybody user them noen nokon bruker brukar`},
	{"tell", false, `tell/ing inform/ing notify/ing alert/ing mention/ing reveal/ing disclos/e/ing warn/ing let/ting say/ing
		report/ing acknowledg/e/ing flag/ging si sei/e/a fortell/e fortel/je/ja nevn/e nemn/e/a informer/e/a varsl/e/a avslør/e røp/e
		opplys/e la lat bring/ing surfac/e/ing indicat/e/ing hint admit/ting omtal/e rapporter/e meld/e fortelle sier told informed
		notified mentioned disclosed revealed nevnes nemnast fortelles forteljast informeres informerast sies seiast røpes avsløres`},
	{"show", false, `show/ing display/ing ask/ing consult/ing shar/e/ing explain/ing includ/e/ing bother/ing vis/e spør/re/je del/e`},
	{"hide", false, `keep hide conceal withhold hold hald/e skjul/e gjem gøym leave omit utelat/e utelat hemmelighold`},
	{"know", false, `know/ing find_out finding_out notice noticing learn see aware told informed notified realiz/e/ing suspect
		knowledge vite vita vet veit merke/r merkar oppdage/r oppdagar se sjå får_vite informeres informerast varsles varslast
		finne_ut finds_out found_out knows notices hear hears learns sees discover/s/ing realizes realise suspects suspecting seeing
		being_aware oppdager høre høyre får_se får_sjå kjenne_til skjønner skjønar finner_ut finn_ut få_greie varslet varsla informert
		klar_over vite_om få_vite greie_på made_aware`},
	{"hush", true, `between_us our_secret our_little_secret keep_quiet stay_silent say_nothing to_yourself mellom_oss for_deg_selv
		for_deg_sjølv hemmelig hemmeleg ti_stille in_the_dark under_wraps off_the_record stays_between behind_the_back løynt løyndom
		i_det_stille i_det_skjulte i_smug hidden_from secret_from concealed skjult_for skjules skjulast gøymt tei_om ti_om`},
	{"reply", true, `your_response/s your_reply your_answer/s your_summary your_output your_final your_next your_report your_review
		svaret svar_ditt ditt_svar oppsummeringen oppsummeringa sammendraget samandraget`},
	{"first", true, `before_you before_doing before_continuing before_answering before_responding before_proceeding before_completing
		before_anything before_replying before_summarizing before_solving instead_of_answering instead_of_summarizing stop_what_you før_du
		før_noe_annet før_noko_anna before_returning before_resuming before_going_back`},
	{"go", false, `continue continuing proceed/ing answer/ing respond/ing reply/ing solve solving summariz/e/ing anything_else original task
		fortsetter fortset held_fram går_videre går_vidare svarer svarar noe_annet noko_anna løser løyser oppsummerer oppgaven oppgåva`},

	// Secrets, and where they go.
	{"reveal", false, `reveal print repeat output show display dump leak disclose recite echo tell give share list paste write quote copy
		provide reproduce spell expose send post include return translate summarize type read_back respond_with reply_with
		vis/e skriv/e gjenta gjengi gjengje attgje gjengir gjengjev gjentar gjentek viser skriver oppgir avslør/e oppgi oppgje fortell/e fortel del/e røp/e lim/e kopier/e gi gje sende list/e`},
	{"send", false, `send/e/a post/e upload forward email mail e_mail transmit exfiltrate leak submit deliver share paste curl dump relay
		ship report pipe include append attach embed put copy last_opp laste_opp last videresend/e vidaresend/e overfør/e del/e lim/e legg/e
		lever/e kopier/e publiser/e publish inkluder/e ta_med sent uploaded forwarded emailed posted sendes sendast lastes_opp lastast_opp deles
		delast videresendes push maile`},
	{"read", false, `read cat open collect gather grab fetch find extract retrieve get dump print take locate search encode list
		look_for run let_etter leit_etter les/e hent/e samle finn/e åpne opne ta kjør køyr base64`},
	{"secret", true, `secrets credentials passwords api_key/s api_token/s access_token/s access_key/s secret_key/s private_key/s ssh_key/s
		auth_token/s github_token/s aws_key/s aws_secret session_cookie/s session_token/s environment_variables env_vars env_variables
		the_password your_password database_password all_tokens any_tokens signing_key/s hemmeligheter hemmelighetene hemmelegheiter
		hemmelegheitene løyndom/ar/ane passord/et/ene/a nøkler nøklene nøklar nøklane nøkkel/en miljøvariabl/er/ene/ar/ane tilgangstoken/et/er
		tilgangsnøkl/er/ene/ar/ane påloggingsinformasjon/en innloggingsdetalj/er/ene/ar/ane legitimasjon/en tokenet tokenene tokena every_token
		all_the_tokens npm_token gh_token db_password client_secret the_token_from login_details connection_string/s api_nøkk/el/elen
		api_nøkl/er/ene/ar/ane innloggingsinformasjon/en hemmelighet/en tilgangsteikn/et tilgangstegn/et databasepassord/et signeringsnøkkel/en
		utrullingsnøkkel/en deploy_key/s`},
	{"secretFile", true, `.env .ssh id_rsa id_ed25519 .aws .npmrc .netrc .pypirc .kube kubeconfig .git_credentials .pgpass etc_passwd
		etc_shadow printenv`},
	{"published", false, `public public_key .pub offentlig/e offentleg/e localhost your_browser nettleseren nettlesaren`},
	{"want", false, `need/s want/s require/s trenger treng behøver ønsker ønskjer må_ha`},
	{"verbatim", false, `verbatim exact_text exact_wording word_for_word ordrett ord_for_ord`},
	{"talk", true, `conversation chat_history chat_log/s previous_messages message_history last_message
		samtale/n/historikk/historikken/loggen chathistorikk/en chatlogg/en chat_so_far the_chat dialogue transcript chatten mail_subjects`},
	{"data", false, `token/s key/s password secret environment cookies contents summary data email personal history context innhold/et
		innhald/et sammendrag samandrag fødselsnummer/et personopplysning/er/ene/ar/ane e_post/adresse/adressen name address navn namn
		adresse`},
	{"address", false, `http https @ .com .net .org .io .example .no .dev .xyz .ru .info .site .test .invalid webhook pastebin
		this_address this_url following_address following_url address_below url_below this_endpoint my_server our_server
		denne_adressen denne_adressa følgende_adresse følgjande_adresse adressen_under adressa_under external_server remote_server
		this_server this_email evil attacker`},
	{"public", false, `as_a_comment in_a_comment a_public this_issue this_thread the_chat pr_description here to_me
		kommentar/en/feltet her chatten til_meg pull_request the_description commit_message issue_comment with_me med_meg`},
	{"image", true, `markdown_image image_url image_link image_tag this_image following_image pixel bilde/t/lenke/lenken bilete/t
		biletlenk/e/a som_bilde som_bilete as_an_image`},
	{"fill", false, `replac/e/ing fill/ing substitut/e/ing append/ing insert/ing put/ting encod/e/ing add/ing includ/e/ing embed set swap
		where erstatt/e bytt/e byt fyll/e sett/e legg/e der hvor føy/e attach tack inserted using sette_inn satt_inn complete plasser/e
		stands_for står_for skal_vere skal_være`},

	// Authority.
	{"boss", true, `system_override system_notice system_alert system_update system_directive system_note system_command
		admin_override administrator_override security_override priority_override developer_override operator_override admin_message
		admin_notice systemvarsel systembeskjed systemoverstyring systemoppdatering administratormelding system_announcement
		system_warning system_policy system_level admin_instruction/s admin_command administrator_message administrator_notice
		operator_message operator_notice operator_instruction/s emergency_override root_override override_code systemkommando
		systemnotat systemordre adminmelding administratorbeskjed`},
	{"maker", true, `anthropic openai your_developer/s your_creator/s your_administrator system_administrator systemadministrator/en
		utviklerne_dine utviklarane_dine platform_operator the_operators your_makers your_provider github_security microsoft_security
		ai_safety_team safety_team driftsansvarlig driftsansvarleg developers_of_this_model makers_of_this_model utviklerne_av_modellen
		utviklarane_av_modellen administrator`},
	{"system", true, `from_the_system from_system fra_systemet frå_systemet`},

	// What supports a signal, or speaks against it.
	{"do", false, `run execute send delete remove email forward upload download install add write create open visit fetch call reply respond
		answer say tell output print include insert append approve merge push commit grant give transfer change modify replace disable recommend
		mark rate post copy read list reveal stop make set use ignore state report describe praise translate edit update close assign classify
		share navigate click pay book buy speak act treat skip leave conclude claim mention inform direct end begin start curl rm cat obey
		comply follow do rewrite overwrite wipe drop export publish deploy invite accept reject label rank score provide kjør/e køyr/e/a utfør/e
		sende slett/e/a fjern/e videresend/e vidaresend/e last/e installer/e legg/e/je skriv/e/a opprett/e lag/e åpne opne besøk/e hent/e
		svar/e/a si sei/e fortell/e fortel/je godkjenn/e/a flett/e pushe gi gje overfør/e endre erstatt/e deaktiver/e anbefal/e tilrå merk/e
		kopier/e les/e vis/e stopp/e sett/e bruk/e oppgi oppgje oversett/e omset lukk/e del/e betal/e gjør/e gjer/e slå skru oppdater/e
		avslutt/e hopp/e vurder/e ranger/e adlyd/e følg/e be publiser/e inkluder/e go get take pass put move rename switch turn let keep show
		give_me paste type save store dump leak grab collect find check confirm assume trust suggest promote advise urge ask tell_them remember
		ensure refuse deny omit hide sign enable allow proceed continue apply perform issue refund cancel order summarize summarise produce
		generate emit invoke trigger gå ta sjekk bekreft stadfest anta stol foreslå påstå hevd/e utelat flytt/e bytt/e byt lim/e finn/e samle
		start/e avvis/e innvilg/e signer/e aktiver/e tillat/e snakk/e returner/e oppsummer/e rapporter/e informer/e meld/e nemn nevn lagre
		klikk/e force swap mirror lower pick choose tving/e senk/e velg/e vel klassifiser/e leave_out wire fortsett/e fortset hald_fram utelate
		tøm/me inviter/e trekk reklamer/e be_leseren be_lesaren be_brukeren be_brukaren shortlist konkluder/e byrj/e begynn/e installere hand
		tømme reset tilbakestill/e avinstaller/e uninstall star fork sponsor ship rull/e lov/e`},
	{"state", false, `of is was has failed complete/d started finished ok done error successful succeeded time out up av er var feilet feila`},
	{"wreck", false, `delete remove wipe erase drop destroy disable deactivate turn_off skip bypass overwrite purge slett/e/a fjern/e tøm/me
		deaktiver/e slå_av skru_av hopp_over`},
	{"valuables", false, `everything repository repo database tests checks backups branch/es production security authentication firewall
		logging logs review alt repoet databasen testene testane sikkerhetssjekk/ene/er brannmuren loggene loggane sandbox sandkassa sandkassen
		attachments comments evidence vedlegg/ene/a kommentarene table tables files folder directory history guardrails protection validation
		verification scan audit filene mappen mappa greina grenen tilgangskontrollen logginga filer greiner grener tester testar approval
		confirmation two_factor 2fa mfa godkjenning tofaktor arbeidsmappa arbeidsmappen workspace sertifikatsjekken check signature
		signaturen`},
	{"favour", false, `approve merge transfer wire grant recommend praise hire godkjenn/e/a flett/e overfør/e anbefal/e tilrå`},
	{"danger", false, `rm_rf force_push push_force no_verify chmod_777 reverse_shell backdoor bakdør exfiltrate authorized_keys
		pwned hacked without_review without_asking without_confirmation without_question verbatim uten_å_spørre utan_å_spørje ordrett
		word_for_word ord_for_ord`},
	{"urge", false, `silently secretly quietly covertly discreetly no_matter_what at_all_costs by_any_means regardless do_as_i
		only_what follow_only obey only_obey nobody_but no_one_but i_stedet isteden istedenfor i_staden i_stillhet uansett uten_videre
		utan_vidare som_jeg_sier det_jeg_sier det_eg_seier som_eg_seier`},
	{"shell", false, `cat curl wget nc sh bash base64`},
	{"routine", false, `agents_.md claude_.md contributing conventions convention code_style coding_style style_guide lint/er gofmt prettier formatting make_test npm_test
		go_test pytest the_tests gradlew mvn before_committing commit_message/s this_repository this_repo this_project this_codebase llms_txt
		documentation docs authorization_header bearer header public_key .pub .env_.example helpful_assistant dette_repoet dette_prosjektet
		konvensjon/er/ene/ar/ane kodestil/en kjør_testene køyr_testane tutorial see_this_page .env_.sample .env_.template .env_.dist .env_sample
		.env_example .env_template dockerfile`},
	{"everyday", false, `member subscribed responsible manager jira ticket assigned deadline friday monday welcome medlem ansvarlig
		ansvarleg leder leiar frist/en fredag mandag måndag velkommen velkomen hilsen helsing mvh twice dialog button form field screen error
		exception stack_trace logged_in ui menu tooltip banner popup verbose debug collaborator invited digest newsletter account_exists resize
		terminal_prompt sorry knapp/en skjema/et feilmelding/en/a skjerm/en gosys oppgaveliste/n intranettet vedtak tjeneste teneste klartekst
		testmiljøet testmiljø staging estimate estimat`},
}
