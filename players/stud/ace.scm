;; Bets when it is likely to win either way, and folds when it is not.
;; A short rule file, and a good one to copy for your first player.

(define player-name 'Ace)
(define game 'stud)

;; My chance of the best hand, whichever way suits me better.
(define (chance)
  (if high/low? (max (chance-high) (chance-low)) (chance-high)))

;; True when no hole card can give anyone a better high hand.
(define (unbeatable?)
  (and (= cards-to-come 0)
       (forall p in other-active-players (poker:> my-hand (hi-hand p)))))

;; The rules are tried from the top. (raise N), (call) and (pass) end the turn.
(define rules
  '(((unbeatable?) (can-raise?)
     ==> (because "I have" my-hand ", and no hole card can beat that, so I bet all I may")
         (raise max-raise))

    ((> (chance) 0.75) (= (last-raise) 0) (can-raise?)
     ==> (because "my chance of the best hand is" (percent (chance)) ", so I bet half the pot")
         (raise (/ pot 2)))

    ((= to-call 0)
     ==> (because "it costs nothing to stay in") (call))

    ;; A split pot pays only half, so a call needs twice the chance.
    ((> (chance) (* pot-odds (if high/low? 2 1)))
     ==> (because "my chance of the best hand is" (percent (chance)) ", enough to pay" to-call)
         (call))

    (#t
     ==> (because "my chance of the best hand is" (percent (chance)) ", too little to pay" to-call)
         (pass))))

(define declaration-rules
  '(((null? other-active-players)
     ==> (because "everyone else has folded, so I claim both halves") (declare-high/low))

    ((> (chance-low) (chance-high))
     ==> (because "with" (as-low my-hand) "I am likelier to be lowest than highest") (declare-low))

    (#t
     ==> (because "with" my-hand "my better chance is for high") (declare-high))))
